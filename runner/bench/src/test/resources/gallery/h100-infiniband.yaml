# Eight H100 on NDR, with two Ethernet cards of which one port is cabled. The ports follow a published ibstat.
gpus:
  id: "2330"
  pcie: 32 x16
  at: 0000:{19,3b,4c,5d,9b,bb,cb,db}:00.0
switches: true
adapters:
  - {names: "mlx5_{0,3,4,5,6,9,10,11}", at: "0000:{18,3a,4b,5c,9a,ba,ca,da}:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: "ib{0..7}"}
  - {names: mlx5_1, at: "0000:29:00.0", chip: MT4125, board: MT_0000000359,
     pcie: 16 x16, layer: Ethernet, rate: 100 Gb/sec (2X HDR), interfaces: ens1f0np0}
  - {names: "mlx5_{2,7,8}", at: "0000:29:00.1 0000:aa:00.{0,1}", chip: MT4125, board: MT_0000000359,
     pcie: 16 x16, layer: Ethernet, down: true, interfaces: "ens1f1np1 ens2f{0,1}"}
reading:
  rails: mlx5_{0,3,4,5,6,9,10,11}
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib{0..7}
  left_out: {OTHER_LINK_LAYER: "mlx5_{1,2,7,8}"}
  reaches: 392 Gb/s
