name: fabricbench
description: An RDMA cluster on Azure or AWS, or a lab on this machine
runtime:
  name: java
  options:
    binary: lib/infra.jar
plugins:
  providers:
    - name: lab
      path: ./lab-provider
config:
  # For a stack that names none. The provider has no default of its own.
  aws:region: us-east-2
