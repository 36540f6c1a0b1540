# A ConnectX-3 with both ports on QDR, after a published sysfs tree. Line coding leaves 32 of the 40 Gb/s.
adapters:
  - {names: mlx4_0, at: "0000:03:00.0", driver: mlx4_core, chip: MT4099, board: MT_1090110018, pcie: 8 x8,
     layer: InfiniBand, rate: 40 Gb/sec (4X QDR), ports: "{1,2}", interfaces: "ib{0,1}"}
reading:
  rails: mlx4_0:{1,2}
  kind: INFINIBAND
  rate: 32 Gb/s
  interfaces: ib{0,1}
  reaches: 31 Gb/s
