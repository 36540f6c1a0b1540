# perftest's own lines. The messages are in the failures.yaml of bench.parse.

- code: rdma-device-missing
  patterns:
    - 'IB device \S+ not found|^No IB devices found|Did not detect devices|Unable to find the Infiniband/RoCE device'
    - 'Port number \d+ state is (?:Down|Init|Armed)'

- code: server-unreachable
  patterns: ["Couldn't connect to (?<host>[\\w.-]+):\\d+", 'Unable to perform rdma_client function']

- code: port-in-use
  patterns: ["Couldn't listen to port"]

- code: gpu-too-few
  patterns: ['No such device ID \(\d+\) exists in system']

# It prints the same for host and for GPU memory. Error 14 is EFAULT: the kernel does not know the address.
- code: gpu-memory-registration
  patterns: ["Couldn't (?:allocate|register) MR|[Ff]ailed to create (?:mr|MR)"]
  needs: 'GPU buffer|CUDA Ctx|--use_(?:cuda|rocm)|ROCm (?:Device|memory : ON)|MR with error=14\b|ERRNO: Bad address'

- code: gpu-memory-registration
  patterns: ['DMA-BUF is not supported on this GPU|OFED stack does not support DMA-BUF']

- code: memlock-limit
  patterns: ["Couldn't (?:allocate|register) MR(?: with error=12)?$"]

- code: rdma-resources
  patterns: ["Couldn't allocate MR|Couldn't create CQ|Unable to create QP"]

- code: rdma-connect-failed
  patterns:
    - "Failed to modify QP (?:\\d+ )?to RT[RS]|Unable to Connect the HCA's through the link"
    - 'Found Incompatibility issue with GID types|(?:Failed|Unable) to create AH'
    - 'Received \d+ times ADDR_ERROR|^rdma_resolve_(?:addr|route) failed'

# The status is a value of enum ibv_wc_status. Newer releases print its name first.
- code: acs-or-iommu
  patterns: ['Failed status(?: |-[^(]*\()4\b']

- code: rdma-request-rejected
  patterns: ['Failed status(?: |-[^(]*\()[19]\b']

- code: rdma-retries-exceeded
  patterns: ['Failed status(?: |-[^(]*\()12\b']

- code: rdma-completion-error
  patterns: ['Failed status(?: |-[^(]*\()\d']
