# One virtual function on NDR, and MANA, whose RDMA port names the synthetic interface itself.
guest: Microsoft Corporation Virtual Machine
variables: {size: Standard_HB176rs_v4}
links: {sys/class/net/eth0/device/driver: hv_netvsc}
adapters:
  - {names: mlx5_ib0, at: "0101:00:00.0", chip: MT4126, layer: InfiniBand, rate: 400 Gb/sec (4X NDR), interfaces: ib0}
  - {names: mana_0, at: "7870:00:00.0", driver: mana, layer: Ethernet, rate: 100 Gb/sec (4X EDR), interfaces: eth0}
reading:
  rails: mlx5_ib0
  kind: INFINIBAND
  rate: 400 Gb/s
  interfaces: ib0
  left_out: {FRONT_END: mana_0}
  reaches: 390 Gb/s
