# The storage ports are on the rails' own model of card, on HDR and in slots of the processors.
gpus: {id: "2330", pcie: 32 x16, at: "0000:{19,3b,4c,5d,9b,bb,cb,db}:00.0"}
switches: true
adapters:
  - {names: "mlx5_{0,1,3,4,5,6,8,9}", at: "0000:{18,3a,4b,5c,9a,ba,ca,da}:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: "ib{0..7}"}
  - {names: "mlx5_{2,7}", at: "0000:{29,aa}:00.0", chip: MT4129, board: MT_0000000838,
     pcie: 32 x16, layer: InfiniBand, rate: 200 Gb/sec (4X HDR), interfaces: "ibs{1,2}"}
reading:
  rails: mlx5_{0,1,3,4,5,6,8,9}
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib{0..7}
  left_out: {AWAY_FROM_GPUS: "mlx5_{2,7}"}
  reaches: 392 Gb/s
