# A GB200 compute tray, after a published lspci: two BlueField-3 of two ports serve other networks.
gpus: {id: "2941", pcie: 16 x1, at: "00{08,09,18,19}:01:00.0"}
iommu: smmu3.0x0000000005000000
adapters:
  - {names: "mlx5_{0,1,4,5}", at: "00{00,02,10,12}:03:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: "ib{0..3}"}
  - {names: "mlx5_{2,3,6,7}", at: "00{06,16}:03:00.{0,1}", chip: MT41692, board: MT_0000000884,
     pcie: 32 x16, layer: Ethernet, rate: 200 Gb/sec (2X NDR), interfaces: "enP{6,22}p3s0f{0,1}"}
reading:
  rails: mlx5_{0,1,4,5}
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib{0..3}
  left_out: {OTHER_LINK_LAYER: "mlx5_{2,3,6,7}"}
  reaches: 390 Gb/s
