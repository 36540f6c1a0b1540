# The driver reports the device's highest rate, of which this size may use a quarter.
guest: Amazon EC2
variables: {size: g7e.8xlarge}
gpus: {id: "2bb5", at: "0000:2b:00.0"}
adapters:
  - {names: rdmap40s0, at: "0000:28:00.0", driver: efa, layer: Unknown, rate: 400 Gb/sec (8X HDR)}
reading:
  rails: rdmap40s0
  kind: EFA
  rate: 100 Gb/s
  reaches: 95 Gb/s
