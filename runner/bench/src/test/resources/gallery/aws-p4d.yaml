# The names follow published counters. EFA's 100 Gb/s is also what its driver says when it does not know.
guest: Amazon EC2
variables: {size: p4d.24xlarge}
gpus: {id: "20b0", at: "0000:{10,20,90,a0}:{1c,1d}.0"}
adapters:
  - {names: "rdmap{16,32,144,160}s27", at: "0000:{10,20,90,a0}:1b.0", driver: efa, layer: Unknown, rate: 100 Gb/sec (4X EDR)}
reading:
  rails: rdmap{16,32,144,160}s27
  kind: EFA
  reaches: 96 Gb/s
