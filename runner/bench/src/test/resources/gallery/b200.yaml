# HGX B200 on NDR. The baseboard's ConnectX-7 leads only to the NVSwitches, and comes first by name.
gpus: {id: "2901", pcie: 32 x16, at: "0000:{19,3b,4c,5d,9b,bb,cb,db}:00.0"}
switches: true
adapters:
  - {names: "mlx5_{4..11}", at: "0000:{18,3a,4b,5c,9a,ba,ca,da}:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: "ib{4..11}"}
  - {names: "mlx5_{0..3}", at: "0000:05:00.{0..3}", chip: MT4129, board: MT_0000001121,
     pcie: 16 x2, layer: InfiniBand, rate: 100 Gb/sec (2X HDR), interfaces: "ib{0..3}", addressed: false}
reading:
  rails: mlx5_{4..11}
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib{4..11}
  left_out: {NVSWITCH: "mlx5_{0..3}"}
  reaches: 392 Gb/s
