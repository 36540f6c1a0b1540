# ConnectX-8 on XDR, where each card adds a management device of four ports. Their state and rate are guessed.
gpus: {id: "3182", pcie: 64 x16, at: "0000:{19,3b,4c,5d}:00.0"}
switches: true
adapters:
  - {names: "mlx5_{0..3}", at: "0000:{18,3a,4b,5c}:00.0", chip: MT4131, board: NVD0000000072,
     pcie: 64 x16, layer: InfiniBand, rate: 800 Gb/sec (4X XDR), interfaces: "ib{0..3}"}
  - {names: "smi{0..3}", at: "0000:{18,3a,4b,5c}:00.0", chip: MT4131, board: NVD0000000072,
     pcie: 64 x16, layer: InfiniBand, rate: 200 Gb/sec (1X XDR), ports: "{1..4}"}
reading:
  rails: mlx5_{0..3}
  kind: INFINIBAND
  rate: 800 Gb/s
  interfaces: ib{0..3}
  left_out: {MANAGEMENT: "smi{0..3}:{1..4}"}
  reaches: 770 Gb/s
