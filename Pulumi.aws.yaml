# Two EFA nodes with two GPUs each on AWS. Every key is explained in docs/reference/aws.md.
# `fabricbench new aws` makes a stack of this file. By hand, add the two keys that are yours alone:
#   pulumi config set sshPublicKey "$(cat ~/.ssh/id_ed25519.pub)"
#   pulumi config set allowSshFrom 203.0.113.7/32    # the public address that you connect from
config:
  aws:region: us-east-2
  # With the default of 25, a zone that has no capacity is tried for most of an hour.
  aws:maxRetries: "7"
  fabricbench:target: aws
  fabricbench:nodes: "2"
  fabricbench:size: g7e.12xlarge
  # AWS terminates the nodes this long after their creation.
  fabricbench:ttl: 6h
