# One cable of 200 Gb/s shows as two devices, each behind four PCIe lanes. The figure is the lower of NVIDIA's two.
gpus: {id: "2e12", pcie: 2.5 x1, at: "000f:01:00.0"}
iommu: smmu3.0x0000000013800000
adapters:
  - {names: "rocep1s0f0 roceP2p1s0f0", at: "000{0,2}:01:00.0", chip: MT4129, board: NVD0000000087,
     pcie: 32 x4, layer: Ethernet, rate: 200 Gb/sec (2X NDR), interfaces: "enp1s0f0np0 enP2p1s0f0np0"}
  - {names: "rocep1s0f1 roceP2p1s0f1", at: "000{0,2}:01:00.1", chip: MT4129, board: NVD0000000087,
     pcie: 32 x4, layer: Ethernet, down: true, interfaces: "enp1s0f1np1 enP2p1s0f1np1"}
reading:
  rails: rocep1s0f0 roceP2p1s0f0
  kind: ROCE
  rate: 113 Gb/s
  interfaces: enp1s0f0np0 enP2p1s0f0np0
  warnings: rdma-port-down
  reaches: 92.57 Gb/s
