# The two ports of a ConnectX-6 Dx in one bond. The RDMA port reports the rate of one.
files:
  sys/class/net/bond0/bonding/mode: 802.3ad 4
  sys/class/net/bond0/bonding/slaves: ens1f0 ens1f1
  sys/class/net/ens1f{0,1}/type: "1"
  sys/class/net/ens1f{0,1}/speed: "100000"
  sys/class/net/ens1f{0,1}/bonding_slave/mii_status: up
adapters:
  - {names: mlx5_bond_0, at: "0000:29:00.0", chip: MT4125, board: MT_0000000359, pcie: 16 x16, layer: Ethernet,
     rate: 100 Gb/sec (2X HDR), interfaces: bond0}
reading:
  rails: mlx5_bond_0
  kind: ROCE
  rate: 200 Gb/s
  interfaces: bond0
  reaches: 185 Gb/s
