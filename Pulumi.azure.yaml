# Two InfiniBand nodes on Azure. Every key is explained in docs/reference/azure.md.
# `fabricbench new azure` makes a stack of this file. By hand, add the two keys that are yours alone:
#   pulumi config set sshPublicKey "$(cat ~/.ssh/id_ed25519.pub)"
#   pulumi config set allowSshFrom 203.0.113.7/32    # the public address that you connect from
config:
  azure-native:location: eastus
  fabricbench:target: azure
  fabricbench:nodes: "2"
  fabricbench:size: Standard_HB176-24rs_v4
  # A marketplace URN, an image id, a VHD's URI, or a VHD file to upload.
  fabricbench:image: microsoft-dsvm:ubuntu-hpc:2404:latest
  # Azure deallocates the nodes this long after their creation.
  # Disks, addresses and the load balancer bill until `pulumi destroy`.
  fabricbench:ttl: 6h
