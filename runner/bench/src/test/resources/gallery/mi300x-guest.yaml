# A guest with AMD's GPUs, which sees no PCIe switches. A ninth virtual function like the rails' is for storage.
guest: QEMU
gpus: {driver: amdgpu, id: "74a1", at: "0000:00:{10..17}.0"}
adapters:
  - {names: "mlx5_{1..8}", at: "0000:01:{10..17}.0", chip: MT4126, layer: Ethernet, rate: 400 Gb/sec (4X NDR),
     interfaces: "rdma{0..7}"}
  - {names: mlx5_0, at: "0000:01:01.0", chip: MT4126, layer: Ethernet, rate: 100 Gb/sec (2X HDR), interfaces: ens1}
reading:
  rails: mlx5_{1..8}
  kind: ROCE
  rate: 400 Gb/s
  interfaces: rdma{0..7}
  left_out: {SLOWER_SURPLUS: mlx5_0}
  reaches: 385 Gb/s
