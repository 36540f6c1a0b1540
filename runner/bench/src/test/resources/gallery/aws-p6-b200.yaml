# Two functions of the NVSwitch bridge beside eight EFA adapters. Their board is left out, as if it were a new one.
guest: Amazon EC2
variables: {size: p6-b200.48xlarge}
gpus: {id: "2901", at: "0000:{51,52,62,63,75,76,86,87}:00.0"}
adapters:
  - {names: "rdmap{79,80,96,97,113,114,132,133}s0", at: "0000:{4f,50,60,61,71,72,84,85}:00.0", driver: efa,
     layer: Unknown, rate: 400 Gb/sec (8X HDR)}
  - {names: "ibp{115,116}s0f0", at: "0000:{73,74}:00.0", chip: MT4129, layer: InfiniBand, rate: 100 Gb/sec (2X HDR),
     interfaces: "ibp{115,116}s0", addressed: false}
reading:
  rails: rdmap{79,80,96,97,113,114,132,133}s0
  kind: EFA
  rate: 400 Gb/s
  left_out: {OTHER_LINK_LAYER: "ibp{115,116}s0f0"}
  reaches: 380 Gb/s
