# A server with one Broadcom card for the fabric and another on its board. The driver gives both one name, and no board.
files:
  sys/class/infiniband/bnxt_re{0..2}/device/vendor: "0x14e4"
  sys/class/infiniband/bnxt_re{0,1}/device/device: "0x16d7"
  sys/class/infiniband/bnxt_re2/device/device: "0x1750"
adapters:
  - {names: bnxt_re2, at: "0000:41:00.0", driver: bnxt_en, chip: Broadcom NetXtreme-C/E RoCE Driver HCA, pcie: 16 x16,
     layer: Ethernet, rate: 200 Gb/sec (4X HDR), interfaces: ens3np0}
  - {names: "bnxt_re{0,1}", at: "0000:63:00.{0,1}", driver: bnxt_en, chip: Broadcom NetXtreme-C/E RoCE Driver HCA,
     pcie: 8 x8, layer: Ethernet, rate: 25 Gb/sec (1X EDR), interfaces: "eno{1,2}"}
reading:
  rails: bnxt_re2
  kind: ROCE
  rate: 200 Gb/s
  interfaces: ens3np0
  left_out: {OTHER_ADAPTER: "bnxt_re{0,1}"}
  reaches: 185 Gb/s
