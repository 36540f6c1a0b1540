# The addresses follow Microsoft's topology file. Accelerated networking puts a ConnectX beneath eth0.
guest: Microsoft Corporation Virtual Machine
variables: {size: Standard_ND96isr_H100_v5}
links: {sys/class/net/eth0/device/driver: hv_netvsc, sys/class/net/eth0/lower_enP1s1: ../enP1s1}
gpus: {id: "2330", pcie: 32 x16, at: "000{1,2,3,8,9,a,b,c}:00:00.0"}
adapters:
  - {names: "mlx5_ib{0..7}", at: "010{1..8}:00:00.0", chip: MT4126, layer: InfiniBand, rate: 400 Gb/sec (4X NDR),
     interfaces: "ib{0..7}"}
  - {names: mlx5_an0, at: "5a3c:00:02.0", chip: MT4122, layer: Ethernet, rate: 100 Gb/sec (4X EDR), interfaces: enP1s1,
     addressed: false}
reading:
  rails: mlx5_ib{0..7}
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib{0..7}
  left_out: {FRONT_END: mlx5_an0}
  reaches: 380 Gb/s
