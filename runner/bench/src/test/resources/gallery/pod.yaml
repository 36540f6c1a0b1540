# A Kubernetes pod with shared RDMA devices: eth0 is a veth, the ports show no counters, and root has CAP_IPC_LOCK.
files:
  sys/class/net/eth0/ifindex: "3"
  sys/class/net/eth0/iflink: "41"
  proc/self/limits: Max locked memory         65536    65536    bytes
  proc/self/status: "CapEff:\t00000000a80465fb"
  proc/self/uid_map: "         0          0 4294967295"
gpus: {id: "2330", pcie: 32 x16, at: "0000:{19,3b}:00.0"}
switches: true
adapters:
  - {names: "mlx5_{0,1}", at: "0000:{18,3a}:00.0", chip: MT4129, board: MT_0000000838, pcie: 32 x16, layer: InfiniBand,
     rate: 400 Gb/sec (4X NDR), counters: false}
reading:
  rails: mlx5_{0,1}
  kind: INFINIBAND
  rate: 400 Gb/s
  warnings: counters-missing
  reaches: 392 Gb/s
