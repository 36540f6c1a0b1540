# No fabric: the board's X722 speaks iWARP, and a Broadcom card has no cable.
adapters:
  - {names: irdma0, at: "0000:3d:00.0", driver: i40e, node_type: "4: RNIC", layer: Ethernet, rate: 10 Gb/sec (1X FDR10),
     interfaces: eth0}
  - {names: "bnxt_re{0,1}", at: "0000:5e:00.{0,1}", driver: bnxt_en, pcie: 8 x8, layer: Ethernet, down: true,
     interfaces: "ens2f{0,1}"}
reading:
  left_out: {IWARP: irdma0, UNCABLED: "bnxt_re{0,1}"}
  warnings: rdma-port-down
