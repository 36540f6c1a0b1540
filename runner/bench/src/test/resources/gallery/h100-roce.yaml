# Eight H100 on RoCE, with four slower Ethernet ports for another network. The ports follow a published ibstat.
gpus:
  id: "2330"
  pcie: 32 x16
  at: 0000:{19,3b,4c,5d,9b,bb,cb,db}:00.0
switches: true
adapters:
  - {names: "mlx5_{0,3,4,5,6,9,10,11}", at: "0000:{18,3a,4b,5c,9a,ba,ca,da}:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: Ethernet, rate: 400 Gb/sec (4X NDR), interfaces: "rdma{0..7}"}
  - {names: "mlx5_{1,2,7,8}", at: "0000:{29,aa}:00.{0,1}", chip: MT4125, board: MT_0000000359,
     pcie: 16 x16, layer: Ethernet, rate: 100 Gb/sec (2X HDR), interfaces: "ens{1,2}f{0,1}"}
reading:
  rails: mlx5_{0,3,4,5,6,9,10,11}
  kind: ROCE
  rate: 400 Gb/s
  interfaces: rdma{0..7}
  left_out: {OTHER_ADAPTER: "mlx5_{1,2,7,8}"}
  reaches: 385 Gb/s
