# A two-node lab on this machine. Every key is explained in docs/reference/lab.md.
# `pulumi stack init dev` adds an encryptionsalt line for your passphrase: do not commit it.
config:
  fabricbench:target: lab
  fabricbench:nodes: "2"
  # Both networks are the same virtual cable, so limits are what makes them differ.
  fabricbench:rates: eth0=1gbit ib0=4gbit
