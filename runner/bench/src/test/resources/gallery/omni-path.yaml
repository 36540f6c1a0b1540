# After a published sysfs tree, in which the link layer reads InfiniBand. UCX reaches far less than the link on it:
# https://github.com/openucx/ucx/issues/3196
adapters:
  - {names: hfi1_0, at: "0000:5e:00.0", driver: hfi1, pcie: 8 x16, layer: InfiniBand, rate: 100 Gb/sec (4X EDR), interfaces: ib0}
reading:
  rails: hfi1_0
  kind: OMNI_PATH
  rate: 100 Gb/s
  interfaces: ib0
  reaches: 30 Gb/s
