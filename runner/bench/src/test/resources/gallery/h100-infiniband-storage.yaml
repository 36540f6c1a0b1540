# As a DGX H100 is built: the storage ports have the rails' chip, link layer and rate, on other cards.
gpus:
  id: "2330"
  pcie: 32 x16
  at: 0000:{19,3b,4c,5d,9b,bb,cb,db}:00.0
switches: true
adapters:
  - {names: "mlx5_{0,3,4,5,6,9,10,11}", at: "0000:{18,3a,4b,5c,9a,ba,ca,da}:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: "ib{0..7}"}
  - {names: "mlx5_{1,7}", at: "0000:{29,aa}:00.0", chip: MT4129, board: MT_0000000834,
     pcie: 32 x16, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: "ibs{1,2}"}
reading:
  rails: mlx5_{0,3,4,5,6,9,10,11}
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib{0..7}
  left_out: {OTHER_ADAPTER: "mlx5_{1,7}"}
  reaches: 392 Gb/s
