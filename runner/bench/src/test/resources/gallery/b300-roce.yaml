# HGX B300 with four-plane ConnectX-8, after an operator's published specification, which also gives the 175 Gb/s.
# It does not say what the other eight ports of a card show. Here they are down and have no interface.
gpus: {id: "3182", pcie: 64 x16, at: "0000:{19,3b,4c,5d,9b,bb,cb,db}:00.0"}
switches: true
adapters:
  - {names: "roce_r{0..7}", at: "0000:{18,3a,4b,5c,9a,ba,ca,da}:00.0", chip: MT4131, board: NVD0000000072,
     pcie: 64 x16, layer: Ethernet, rate: 200 Gb/sec (2X NDR), ports: "{3,6,9,12}", dead_ports: "{1,2,4,5,7,8,10,11}",
     interfaces: "eth_r{0..7}_p{0..3}"}
  - {names: "mezz_{0..3}", at: "0000:05:00.{0..3}", chip: MT4129, board: NVD0000000079,
     pcie: 16 x16, layer: InfiniBand, rate: 100 Gb/sec (2X HDR), interfaces: "ib{0..3}", addressed: false}
reading:
  rails: roce_r{0..7}:{3,6,9,12}
  kind: ROCE
  rate: 200 Gb/s
  interfaces: eth_r{0..7}_p{0..3}
  left_out: {NVSWITCH: "mezz_{0..3}", NO_INTERFACE: "roce_r{0..7}:{1,2,4,5,7,8,10,11}"}
  reaches: 175 Gb/s
