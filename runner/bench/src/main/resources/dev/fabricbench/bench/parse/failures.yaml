# How known failures show in a log, whichever program ran. Each tool's package has a failures.yaml for its own lines.
# Signature.java explains the keys, and docs/reference/troubleshooting.md has every code.
# An error spoils a launch even if the tool went on, so what a library can recover from is a warning.
# An entry without a message adds patterns to the entry of the same code.

# Starting the ranks

- code: ssh-host-key
  severity: error
  patterns:
    - 'Host key verification failed'
    - 'REMOTE HOST IDENTIFICATION HAS CHANGED'
    - "The authenticity of host '(?<host>[^' ]+).* can't be established"
  message: The launcher's ssh does not trust another node's host key.
  fix: Put every node's current key in known_hosts of the launching user; the cluster_ssh role does that.

- code: ssh-denied
  severity: error
  patterns:
    - '@(?<host>[\w.-]+): Permission denied \('
    - 'Permission denied \((?:publickey|gssapi|password|keyboard)|Permission denied, please try again'
    - 'Too many authentication failures'
  message: One node cannot log in to another without a prompt.
  fix: Authorise each node's key on all the others; the cluster_ssh role does that.

- code: host-unknown
  severity: error
  patterns:
    - 'Could not resolve hostname (?<host>[\w.-]+)'
    - 'unable to get host address for (?<host>[\w.-]+)'
    - 'getaddrinfo.{0,80}(?:Name or service not known|Temporary failure in name resolution)'
    - 'unable to (?:connect to server|resolve).{0,80}Name or service not known'
  message: A host name does not resolve on the node that launches.
  fix: Correct the name in the inventory or host list, or add it to /etc/hosts on every node.

- code: ssh-unreachable
  severity: error
  patterns:
    - 'ssh: connect to host (?<host>\S+) port \d+: '
  message: The launching node cannot reach another node's sshd.
  fix: Check that the node is up, and that no firewall or security group blocks SSH between nodes.

- code: not-enough-slots
  severity: error
  patterns:
    - 'There are not enough slots available in the system'
    - 'All nodes which are allocated for this job are already filled'
    - 'A request was made to bind (?:to )?that would (?:result in|require) binding'
    - 'More processors requested than permitted'
  message: More ranks were asked for than the launcher has slots or cores.
  fix: Lower ranks_per_node, declare more slots in the host list, or pass --oversubscribe to Open MPI.

- code: slurm-pmi-missing
  severity: error
  patterns:
    - '(?i)srun: error: .{0,60}invalid MPI type'
    - 'appears to have been direct launched using "srun"'
    - 'No PMIx server was reachable|\d+ singletons will be started'
    - 'OPAL ERROR: (?:Unreachable|Not initialized) in file (?:pmix|ext)\w+_client'
    - 'PMI[2Xx]?_(?:Init|Job_GetId) (?:\[\S+\]: )?(?:failed|returned)|PMI server not found'
    - 'srun: error: .{0,80}(?:plugin name for mpi/|mpi context for mpi/|mpi/pmix\w*: .{0,80}(?:can ?not load|[Ii]ncorrect PMIx))'
  message: Slurm and this MPI do not have the same interface for starting ranks (PMIx or PMI-2), so they fail or each runs alone.
  explains: [ranks-alone, gpu-too-few]
  fix: Set slurm_mpi to one that srun --mpi=list shows and the MPI was built for, or leave mpi_launcher at mpirun.

- code: slurm-step-refused
  severity: error
  patterns:
    - 'srun: error: Unable to create step for job'
  unless: 'More processors requested than permitted'
  message: Slurm refused the step that would start the ranks.
  fix: Its reason is in the line shown. Compare the launch's command with scontrol --details show job.

- code: mpi-as-root
  severity: error
  patterns:
    - 'has detected an attempt to run as root'
  message: Open MPI refuses to run as root.
  fix: Run as an ordinary user, or pass --allow-run-as-root.

- code: program-missing
  severity: error
  patterns:
    - '\b(?:orted|prted|hydra_\w+|mpirun|mpiexec|ray): (?:command )?not found'
    - '\b(?:orted|prted|hydra_\w+_proxy): No such file or directory'
    - 'was unable to (?:find the specified executable|launch the specified application)'
    - 'execvp error on file|execve\(\): .{0,200}No such file'
    - 'error while loading shared libraries'
  message: A program or one of its libraries is missing on a node.
  fix: Install it under the same path on every node, and check PATH and LD_LIBRARY_PATH in a shell without a terminal.

# GPUs

- code: gpu-hardware-error
  severity: error
  of_its_node: true
  patterns:
    - '(?i)uncorrectable (?:ECC|NVLink) error (?:encountered|detected)|cudaError(?:ECC|Nvlink)Uncorrectable'
    - 'CUDA_ERROR_(?:ECC|NVLINK)_UNCORRECTABLE|peer GPU memory over nvlink or a hardware error'
    - 'NVRM: Xid \(\S+\): (?:48|64|74|79|95|119|120|140)\b|fallen off the bus|GPU is lost'
    - 'Unable to determine the device handle for GPU|P2P is disabled between NVLINK connected GPUs'
  explains: [gpu-missing, gpu-too-few]
  message: A GPU reported a hardware fault, such as an uncorrectable ECC or NVLink error.
  fix: Find the GPU by the Xid lines in dmesg and with nvidia-smi -q -d ECC. Reset it or reboot the node, and have it replaced if the error comes back.

- code: fabric-manager-down
  severity: error
  of_its_node: true
  patterns:
    - 'system not yet initialized|cudaErrorSystemNotReady|CUDA_ERROR_SYSTEM_NOT_READY|(?:cuInit\(0\) returned|CUDA error|Cuda failure) 802\b'
    - '^(?!.*NCCL INFO).*Failed to bind NVLink SHARP'
    - 'nvls\.cc:\d+ (?:\(\w+\) )?NCCL WARN Cuda failure (?!.{0,8}out of memory)'
    - 'nvidia-fabricmanager\.service: Failed with result|fabric manager NVIDIA GPU driver interface version .{0,40}match'
  message: The node's NVSwitches are not set up. Fabric Manager is not running, does not match the driver, or must be restarted.
  fix: Check systemctl status nvidia-fabricmanager, and that its version is the driver's. After restarting it, reset the GPUs or reboot the node. If only NVLS fails, NCCL_NVLS_ENABLE=0 avoids it at a cost in speed.

- code: imex-down
  severity: error
  of_its_node: true
  patterns:
    - 'MNNVL \(cliqueSize \d+\) is available but not (?:working|supported)'
  message: NVLink between nodes is present, but the IMEX service or its channel device is not working.
  fix: Check nvidia-imex-ctl -N and /dev/nvidia-caps-imex-channels, or set NCCL_MNNVL_ENABLE=0 to use the network.

- code: gpu-driver-old
  severity: error
  of_its_node: true
  patterns:
    - 'driver version is insufficient|cudaErrorInsufficientDriver|NVIDIA driver on your system is too old'
    - 'forward compatibility was attempted on non supported HW|PTX was compiled with an unsupported toolchain'
    - 'API call is not supported in the installed CUDA driver|cudaErrorCallRequiresNewerDriver|cuInit\(0\) returned (?:35|804)\b'
  message: The NVIDIA driver is too old for the CUDA runtime that the program uses.
  fix: Upgrade the driver, or use a build for an older CUDA. nvidia-smi shows the newest CUDA version that the driver supports.

- code: gpu-driver-mismatch
  severity: error
  of_its_node: true
  patterns:
    - 'Driver/library version mismatch|unsupported display driver / cuda driver combination|cudaErrorSystemDriverMismatch'
    - 'CUDA driver is a stub library|cuInit\(0\) returned (?:34|803)\b'
  message: The loaded NVIDIA kernel module and the driver's libraries do not belong together.
  fix: After an upgrade of the driver, reboot the node. Otherwise take older or stub copies of libcuda off LD_LIBRARY_PATH, also in a container.

- code: gpu-build-mismatch
  severity: error
  patterns:
    - 'no kernel image is available for execution|cudaErrorNoKernelImageForDevice'
  message: The program or its NCCL was not built for this model of GPU.
  fix: Build both with the GPU's architecture in NVCC_GENCODE, or install a release that knows this GPU.

- code: ucx-cuda-missing
  severity: error
  patterns:
    - 'UCX +ERROR +[Uu]nsupported memory types?:? .{0,20}(?:cuda|rocm)'
  message: This UCX cannot use GPU memory, because it was built without CUDA or ROCm, or does not find the driver.
  fix: Use a UCX whose ucx_info -d lists cuda_copy, such as HPC-X's, or measure from host memory with -e memory=host.

- code: gpu-missing
  severity: error
  of_its_node: true
  patterns:
    - '(?:Test CUDA failure|WARN Cuda failure|CUDA error:).{0,80}no CUDA-capable device is detected'
    - 'Error: No CUDA GPUs are available|cuInit\(0\) returned 100\b'
  message: The program sees no GPU.
  fix: Check nvidia-smi on the node, CUDA_VISIBLE_DEVICES, and that the job or the container was given the GPUs.

- code: gpu-too-few
  severity: error
  patterns:
    - 'invalid device ordinal|cudaErrorInvalidDevice\b|CUDA_ERROR_INVALID_DEVICE\b'
    - 'Duplicate GPU detected ?: rank|Multiple [Rr]anks (?:are|detected) using the same GPU'
  message: A node has more ranks, or more GPUs for each rank, than GPUs that the job can see.
  fix: Start one rank for each GPU with -g 1, or lower ranks_per_node. Check CUDA_VISIBLE_DEVICES, and with doctor that no GPU is missing.

- code: gpu-out-of-memory
  severity: error
  patterns:
    - 'cudaErrorMemoryAllocation|(?i:cuda (?:error|failure).{0,80}out of memory)|std::bad_alloc: out_of_memory|cuMemAlloc error=2\b'
  message: A GPU ran out of memory.
  fix: Use a smaller size, and look for other processes on the GPUs with nvidia-smi.

- code: shm-too-small
  severity: error
  of_its_node: true
  patterns:
    - 'failed to extend /dev/shm/|Call to posix_fallocate failed|Error while creating shared memory segment'
    - 'Unable to allocate shared memory \(\d+ bytes\)|failed to create shared memory file .{0,120}No space left'
    - 'Not enough memory to write total of \d+ bytes|insufficient shared memory \(shm\)'
    - 'ERROR .{0,40}shmget\(.{0,120}No space left on device'
  explains: [shm-segment-lost]
  message: Shared memory could not be allocated, usually because /dev/shm is too small or full.
  fix: Look at df /dev/shm, and remove what dead jobs left. Give a container --shm-size=1g or more, and a pod a memory-backed volume at /dev/shm.

- code: shm-too-small
  severity: warning
  patterns:
    - 'not enough space for \S+ \(the shared-memory backing'
    - 'ERROR .{0,40}shmget\(.{0,160}check shared memory limits'

- code: shm-segment-lost
  severity: error
  of_its_node: true
  patterns:
    - 'Error while attaching to shared memory segment|unlink shared memory \S+ failed, error: No such file'
  message: A rank did not find the shared memory that another rank of its node made in /dev/shm.
  fix: Set RemoveIPC=no in /etc/systemd/logind.conf. Containers of one node need the same /dev/shm, as with --ipc=host.

# Registering memory

- code: gpu-memory-registration
  severity: error
  patterns:
    - '(?:WARN|ERROR) .{0,40}ibv_(?:exp_)?reg_mr\w*.{0,120}failed.{0,20} Bad address|^Call to ibv_reg_mr\w* failed.{0,20} Bad address'
    - '(?:WARN|ERROR) .{0,40}(?:ibv|mlx5dv)_reg_dmabuf_mr.{0,120}failed|^Call to \w+_reg_dmabuf_mr failed'
    - 'ERROR +failed to register address \S+ (?:\((?:cuda|rocm)|mem_type bit 0x[248]\b)'
    - "Couldn't enable GPUDirect RDMA"
  unless: 'max locked memory|failed to register address \S+ (?:\(host\)|mem_type bit 0x1\b)'
  explains: [memlock-limit, gpudirect-off]
  message: The adapter could not register GPU memory, so GPUDirect RDMA does not work on this node.
  fix: Load nvidia-peermem (efa_nv_peermem on EFA), or use dma-buf, which needs the open NVIDIA driver and in perftest --use_cuda_dmabuf. The GPU must support GPUDirect RDMA, and its BAR1 must hold the buffer.

- code: efa-memory-registration
  severity: error
  patterns:
    - 'NET/OFI (?:CM: )?Unable to register memory'
    - "NET/OFI (?:Could not register (?:memory on|dummy buffer)|Couldn't register memory region)"
  explains: [gpu-memory-registration, gpudirect-off, memlock-limit, provider-failed]
  message: libfabric could not register memory with the EFA adapter.
  fix: Upgrade libfabric and aws-ofi-nccl with the EFA installer; an old one needs FI_EFA_SET_CUDA_SYNC_MEMOPS=0 from NCCL 2.19 on. GPU memory needs efa_nv_peermem or dma-buf. If memory ran out, set memlock to unlimited, and register less or use huge pages, as EFA limits the number of pages.

- code: efa-memory-registration
  severity: warning
  patterns:
    - 'efa:mr:.{0,80}Unable to register (?:MR|efa_\w*mr)\b|Failed to process command REG_MR'

- code: memlock-limit
  severity: warning
  patterns:
    - 'Please set max locked memory'
    - 'RLIMIT_MEMLOCK is \d+'
    - '(?i)memlock limits? (?:is |are |being )?(?:set )?too low|Memlock limit: +\d+'
    - 'ibv_(?:reg_mr|create_cq|create_qp)\w*.{0,120}Cannot allocate memory'
  explains: [rdma-resources, ucx-no-transport, pml-ucx-refused, provider-failed, mpi-no-transport, nccl-failed]
  message: RDMA could not lock memory, usually because the memlock limit is low. A library may go on over another transport.
  fix: Set memlock to unlimited (ulimit -l) in /etc/security/limits.d, and in the service or container that starts the ranks; then log in again.

- code: gpudirect-off
  severity: warning
  nccl_over: rdma
  patterns:
    - 'NET/(?!Socket)[\w ]{1,30}: GPU Direct RDMA Disabled for|GPU Direct RDMA Disabled for GPU'
    - ' via NET/(?!Socket)[\w ]{1,30}/\d+(?:\(\d+\))?(?:/Shared)?(?: comm 0x.*)?$'
    - 'Connected all rings, use ring PXN \d GDR 0|NET/OFI GDR disabled on GDR-supported instance'
    - 'Failed to register CUDA buffer with the EFA device|cuda GPUDirect RDMA is disabled'
  unless: ' via NET/.{1,40}/GDRDMA|GPU Direct RDMA Enabled for GPU|use ring PXN \d GDR 1|: dmabuf is supported'
  message: GPUDirect RDMA is off, so data from the GPUs is copied through host memory.
  fix: Load nvidia-peermem (efa_nv_peermem on EFA), or use a kernel and driver with dma-buf. If the log gives a distance, the adapter is further from the GPU than NCCL_NET_GDR_LEVEL allows.

# The fabric and its libraries

- code: port-event
  severity: warning
  of_its_node: true
  patterns:
    - '(?i)async (?:\w+ )?event(?: on \S+)? ?: (?:port error|port active|IBV_EVENT_PORT_ERR)'
    - 'Error number: +\d+ \(IBV_EVENT_PORT_ERR\)'
  explains: [rdma-retries-exceeded, rdma-completion-error, rdma-connect-failed, peer-lost, collective-timeout, nccl-failed]
  message: An RDMA port went down during the job, or came back after it had.
  fix: Look for a link that flaps in the port's link_downed counter and in dmesg. Reseat or replace its cable or transceiver.

- code: acs-or-iommu
  severity: error
  patterns:
    - 'Got completion .{0,80}with (?:error |status=)4\b|IBV_WC_LOC_PROT_ERR|IBV_WC_LOC_ACCESS_ERR'
    - 'Local protection(?: error)? on \S+|(?i:status:? ?.{0,3}local protection error)'
    - 'completion(?:\[\d+\])? with error.{0,60}: local protection error'
    - 'DMAR: \[DMA (?:Read|Write).{0,120}fault|AMD-Vi: .{0,40}IO_PAGE_FAULT'
  explains: [rdma-request-rejected]
  message: The adapter was denied access to a buffer. With GPU memory, the usual cause is PCIe ACS or an IOMMU that translates addresses.
  fix: On bare metal, switch ACS off on the PCIe switches or in the BIOS, and boot with iommu=pt; a virtual machine needs ATS. To confirm it, run from host memory or with NCCL_NET_GDR_LEVEL=0.

- code: rdma-request-rejected
  severity: error
  patterns:
    - 'local access violation work queue error|invalid request local work queue error'
    - 'Got completion .{0,80}with (?:error |status=)[19]\b|IBV_WC_(?:REM_INV_REQ|LOC_LEN)_ERR'
    - '(?:Local length|Remote invalid request|Invalid request)(?: error)? on \w+:\d'
    - '(?i)(?:completion(?:\[\d+\])? with error.{0,60}:|CQ with status) (?:(?:remote )?invalid request|local length) error'
  message: An adapter rejected its peer's packets, as it does when the two ends of a RoCE connection have different MTUs.
  fix: Compare active_mtu in ibv_devinfo on both nodes, and the interfaces' MTU. If they agree, check that all ranks have the same libraries and settings, and check ACS and the IOMMU.

- code: rdma-link-layers-mixed
  severity: error
  patterns:
    - 'NET/IB ?: (?:Remote \S+ device is incompatible with the local|Attempted to connect incompatible devices)'
  explains: [rdma-connect-failed]
  message: NCCL tried to connect an InfiniBand port to a RoCE port.
  fix: Name only the fabric's adapters in NCCL_IB_HCA, or in fabric_devices for a step.

- code: rdma-connect-failed
  severity: error
  patterns:
    - '(?:WARN |^|: )Call to ibv_modify_qp failed(?!.*retrying)'
    - 'ERROR .{0,40}ibv_create_ah\(.{0,240}failed'
    - 'ERROR .{0,40}(?:(?:error modifying|[Ff]ailed to modify) [\w ]{2,16} to RTR|[Ii]nvalid gid\[\d+\] on )'
    - 'ERROR .{0,40}(?:mlx5dv_devx_obj_modify\(.{0,40}failed|ibv_(?:exp_)?modify_qp\(\w+, RTR\) failed)'
  explains: [nccl-failed]
  message: A queue pair could not be connected to its peer. On RoCE, the GID is the wrong one or the two ports have no route to each other.
  fix: Choose the RoCE v2 GID with an IPv4 address (roce_gid_index, NCCL_IB_GID_INDEX, UCX_IB_GID_INDEX or -x), and ping between the two interfaces. If rails do not reach each other, set NCCL_CROSS_NIC=0.

- code: rdma-connect-failed
  severity: warning
  patterns:
    - 'NET/IB: (?:open|read) failed in ncclIbRoceGetVersionNum'

- code: ucx-device-missing
  severity: warning
  patterns:
    - "UCX +WARN +(?:network )?devices? '.{1,200}' (?:is|are) not available"
  explains: [ucx-no-transport, pml-ucx-refused]
  message: UCX_NET_DEVICES names a device or port that the node does not have.
  fix: Name one from the list in the message, or from ucx_info -d.

- code: ucx-transport-missing
  severity: warning
  patterns:
    - "UCX +WARN +transports? '.{1,200}' (?:is|are) not available"
  explains: [ucx-no-transport, pml-ucx-refused]
  message: UCX_TLS names a transport that the node does not have.
  fix: Name one from the list in the message. If rc, dc, ud or srd is missing, check the RDMA device and its driver with doctor.

- code: interface-missing
  severity: error
  patterns:
    - '(?:Bootstrap|NET/Socket|NET/IB) ?: [Nn]o (?:socket |IP |usable listening )?interface found'
    - 'No usable listening interface found|No interface found in the same subnet as remote address'
    - 'with family \d+ is neither AF_INET|verify NCCL_OOB_NET_IFNAME|Unable to find address for: \S+'
  message: The library found no IP interface to start on. The one that it was told to use does not exist on this node, or has no address.
  explains: [mpi-no-transport]
  fix: Compare NCCL_SOCKET_IFNAME, GLOO_SOCKET_IFNAME or btl_tcp_if_include with ip -brief address on every node, inside the container if there is one.

- code: interface-missing
  severity: warning
  patterns:
    - 'An invalid value was given for (?:btl|oob)_tcp_if_include'

- code: mca-settings-conflict
  severity: warning
  patterns:
    - 'Two mutually-exclusive MCA variables were specified'
  explains: [mpi-no-transport]
  message: Open MPI was given both an include and an exclude list, such as btl_tcp_if_include and btl_tcp_if_exclude, and drops that transport.
  fix: Remove one of them. The message names where each was set, which may be mca-params.conf or the environment.

- code: provider-missing
  severity: error
  patterns:
    - 'OFI (?:fi_getinfo|addrinfo)\(\) fail(?:ed|ure)'
    - 'fi_getinfo(?:\(\))?: -61|fi_getinfo\(\).{0,60}ret=-61'
    - 'ofi fabric is not available and fallback fabric is not enabled'
  message: libfabric has no provider that matches what was asked for.
  fix: Compare FI_PROVIDER with fi_info -l on the nodes. The verbs, mlx and efa providers need their device and driver.

- code: efa-dereg-mr
  severity: warning
  patterns:
    - 'Failed to process command DEREG_MR'
  message: Memory registered with EFA was released as its process ended. One such line is harmless; bursts follow KILL and can slow later runs.
  fix: Stop workers with TERM and a grace period. After a burst, reboot the node before measuring.

- code: nccl-socket-fallback
  severity: warning
  nccl_over: tcp
  patterns:
    - 'NET/IB ?: (?:Unable to open device|No device found)|Call to ibv_open_device failed|Failed to open libibverbs'
    - 'Failed to initialize NET plugin (?:IB|Libfabric)'
    - 'NET/OFI (?:aws-ofi-nccl initialization failed|No eligible providers|Couldn''t find any optimal provider|Only EFA provider is supported)'
  needs: 'Using (?:internal N|n)etwork Socket|NET/Socket ?: Using|via NET/Socket'
  unless: 'NCCL_IB_DISABLE set by environment to 1|NCCL_NET set by environment to Socket'
  message: NCCL could not use an RDMA device and went on over TCP sockets.
  fix: Check the device with doctor. A container needs /dev/infiniband and the verbs libraries, and EFA needs the aws-ofi-nccl plugin.

- code: nccl-socket-fallback
  nccl_over: tcp
  patterns:
    - 'NET/OFI Selected [Pp]rovider is (?:tcp|sockets)\b'
  unless: 'NCCL_NET set by environment to Socket'

- code: mpi-rdma-skipped
  severity: warning
  patterns:
    - 'was unable to find any relevant network interfaces'
    - 'No OpenFabrics connection schemes reported|There was an error initializing an OpenFabrics device'
  needs: 'OpenFabrics'
  unless: '\b(?:rc|dc|ud)_(?:mlx5|verbs)/|mtl:ofi:prov'
  explains: [mpi-no-transport]
  message: Open MPI's verbs transport (the openib btl) could use no RDMA port. Unless UCX or libfabric carried the data, it went over TCP.
  fix: Check the adapter with doctor; a container needs /dev/infiniband. UCX_LOG_LEVEL=info shows whether UCX used it.

- code: fork-unsafe
  severity: error
  patterns:
    - 'to the fork\(\) system call to create a child process|EFA provider to work safely when fork\(\)'
  message: The program called fork(), which is not safe with memory that is registered for RDMA.
  fix: Set FI_EFA_FORK_SAFE=1, or RDMAV_FORK_SAFE=1 with other providers and older libfabric. Linux 5.13 and later need neither.

- code: fork-unsafe
  severity: warning
  patterns:
    - '"fork\(\)" system call to create a child process|yet a fork\(\) has been issued'

- code: efa-hang
  severity: warning
  only_without_results: true
  patterns:
    - 'mtl:ofi:prov(?:ider)?: (?:efa|rdmap)|libfabric provider: efa|NET/OFI Selected [Pp]rovider is efa'
  unless: '(?i)\berror\b|\babort|Using network Socket'
  message: EFA was selected, and then came neither a result nor an error. A security group that drops EFA packets looks like this.
  fix: Give the security group an inbound and an outbound rule for all traffic that name the group itself; 0.0.0.0/0 does not cover EFA.

# The tools. Their packages have the patterns, or their parsers see it in the figures.

- code: rdma-device-missing
  severity: error
  message: The RDMA device is missing, or its port is not active.
  fix: Check the device's name, driver and port with doctor.

- code: ranks-alone
  severity: warning
  message: Each process ran alone, so nothing crossed the network and these figures say nothing about it.
  fix: Start it with the mpirun, or the srun --mpi, of the MPI that it was built for. nccl-tests must be built with MPI=1.

- code: tcp-stalled
  severity: warning
  explains: [peer-lost]
  message: The connection was made, and then its data stopped. Most often, packets as large as the MTU do not get through.
  fix: Send a ping of the full MTU with -M do in both directions. Set the same MTU on both nodes, and allow jumbo frames on every switch between them.

- code: benchmark-unknown
  severity: error
  message: The tool does not know the benchmark that was asked for. IMB then runs all of its benchmarks instead.
  fix: Correct the name in args; the tool's help lists them.

- code: size-skipped
  severity: error
  message: IMB skipped a message size, for memory, for time or because a count overflowed.
  fix: Pass -mem or -time as the line says, or lower the largest size in -msglog.

- code: wrong-data
  severity: error
  message: The benchmark received other data than was sent.
  fix: Do not use these numbers. Look for the node with a sweep, and check its GPU and adapter error counters.

- code: port-in-use
  severity: error
  message: Another process holds the server's port.
  fix: Look for a leftover server with doctor, and stop it.

- code: ray-out-of-memory
  severity: error
  patterns:
    - 'ray\.exceptions\.OutOfMemoryError|killed due to the node running low on memory'
  message: Ray stopped a worker because its node ran low on memory.
  fix: Use a smaller size or fewer workers on each node.

# Effects: what failed, for which there can be several reasons.

- code: too-few-ranks
  severity: error
  role: effect
  message: The benchmark cannot run on this number of ranks.
  fix: Run it on at least two hosts. A point-to-point benchmark takes one rank on each of two. If there were enough, each ran alone, because the launcher or srun --mpi (PMIx or PMI-2) does not suit the MPI that the program was built for.

- code: server-unreachable
  severity: error
  role: effect
  message: The client could not connect to the benchmark's server.
  fix: Read the server's output for why it ended, and check that no firewall blocks its port.

- code: ucx-no-transport
  severity: error
  role: effect
  patterns:
    - 'UCX +ERROR +no usable transports/devices'
    - 'UCX +ERROR +no (?:active messages|remote registered memory access|auxiliary|copy across memory types) transport'
  message: UCX has no transport that reaches its peer.
  fix: Compare UCX_TLS and UCX_NET_DEVICES with ucx_info -d on both nodes.

- code: pml-ucx-refused
  severity: error
  role: effect
  patterns:
    - 'PML ucx cannot be selected'
    - 'Framework: +pml$'
  message: Open MPI would not use UCX, which it skips on nodes without the adapters that it prefers.
  fix: Check the RDMA device with doctor. For UCX over TCP, pass --mca pml_ucx_tls any --mca pml_ucx_devices any.

- code: efa-security-group
  severity: error
  role: effect
  patterns:
    - 'efa:cq:.{0,120}(?:prov_err: .{0,40}\((?:20|21|15)\)|err: (?:20|21)\b)'
    - 'NET/OFI Request .{0,40}completed with error\. RC: (?:20|21)\b'
    - '(?i)Unresponsive receiver|Unreachable remote'
  message: EFA packets get no answer, as when the security group does not allow all traffic to and from itself.
  fix: Give the group an inbound and an outbound rule for all traffic that name the group itself; 0.0.0.0/0 does not cover EFA. If it has both, check that the peer is alive.

- code: rdma-retries-exceeded
  severity: error
  role: effect
  patterns:
    - '(?i)transport retry count(?:er)? exceeded|RETRY EXCEEDED ERROR|IBV_WC_RETRY_EXC_ERR'
    - 'Got completion .{0,80}with (?:error |status=)12\b'
    - 'UD endpoint .{0,80}unhandled timeout error'
  unless: 'BAD TERMINATION|exited on signal 9'
  message: RDMA packets were not acknowledged. The peer died, or the fabric does not carry them between these ports.
  fix: Check port state, partition keys and error counters with doctor; on RoCE also the GID index and the MTU.

- code: interface-unroutable
  severity: error
  role: effect
  patterns:
    - 'connect\(fd=\d+, dest_addr=\S+\) failed: (?:Connection refused|No route to host|Connection timed out|Network is unreachable)'
    - 'btl_tcp.{0,120}connect\(\) to \S+ failed'
    - 'Open MPI failed to TCP connect to a peer'
    - 'received unexpected process identifier'
    - '(?:NCCL WARN (?:\w+ ?: )?|^\w*[Ss]ocket\w+: |^Net : )(?:[Cc]onnect|\w+PollConnect) to \S+ (?:failed|returned)(?!.*retrying)'
    - 'NCCL WARN (?:Net : )?Call to connect (?:failed|timeout)|socketPollConnect poll\(\) (?:returned|failed)'
    - '[Ss]ocket(?:Start|Poll)Connect: (?:exceeded (?:retries|timeouts)|connect returned .{1,60}exceeded)'
  unless: 'BAD TERMINATION|exited on signal'
  message: A rank tried an address that does not lead to its peer, such as a Docker bridge's, or a firewall is in the way.
  fix: Restrict the library to the cluster's interface (UCX_NET_DEVICES, btl_tcp_if_include, NCCL_SOCKET_IFNAME), and allow TCP between the nodes.

- code: mpi-no-transport
  severity: error
  role: effect
  patterns:
    - 'At least one pair of MPI processes are unable to reach each other|BTLs attempted: '
    - 'MPI_INIT has failed because at least one MPI process is unreachable'
    - 'selected pml \w+, but peer .{1,80} selected pml'
    - 'Framework: +(?:btl|mtl)$'
  message: Open MPI has no transport that two of the ranks have in common.
  fix: Check the btl and pml settings, which need self and a network transport such as tcp or ucx. Check with doctor that the adapter works on both nodes.

- code: provider-failed
  severity: error
  role: effect
  patterns:
    - '\bOFI (?:[\w()]+ ){1,5}failed(?: \(|$)|Open MPI failed an OFI Libfabric library call'
    - "NET/OFI Couldn't (?:open a fabric (?:provider|access domain)|enable endpoint)"
  message: libfabric chose a provider, which then failed. Intel MPI's mlx provider does so when it does not suit the node's UCX.
  fix: Try another provider from fi_info -l with FI_PROVIDER, such as verbs or tcp, or upgrade UCX and libfabric. FI_LOG_LEVEL=warn gives the reason.

- code: provider-failed
  severity: warning
  patterns:
    - "PSM[23] can't open (?:nic|hfi) unit"

- code: nccl-network-missing
  severity: error
  role: effect
  patterns:
    - '(?:WARN |^|: )(?:Error: network .{1,40} not found|Failed to initialize any NET plugin)'
  message: NCCL could not start the network that it was told to use, or any other.
  fix: Check NCCL_NET, NCCL_IB_HCA and NCCL_SOCKET_IFNAME against the node's devices, and that the plug-in is on LD_LIBRARY_PATH.

- code: rdma-resources
  severity: error
  role: effect
  patterns:
    - '(?:WARN |^|: )Call to ibv_(?:reg_mr\w*|create_qp|create_cq) failed'
  message: The adapter refused to register memory or to make a queue.
  fix: Check that memlock is unlimited (ulimit -l) where the ranks run. If it is, and the buffer is on a GPU, check nvidia-peermem or dma-buf.

- code: rdma-completion-error
  severity: error
  role: effect
  patterns:
    - 'Got completion .{0,80}with (?:error |status=)(?:[1-9]\d?\b|IBV_WC_\w+_ERR)'
    - '(?:Remote (?:access|OP|operation)|Local QP operation)(?: error)? on \w+:\d|NET/IB ?: .{0,40}async fatal event'
    - 'UCX +(?:ERROR|FATAL) .{0,20}completion(?:\[\d+\])? with error|error polling \w+ CQ with status'
  unless: 'BAD TERMINATION|exited on signal 9'
  message: An RDMA operation ended with an error, which often follows an earlier one at the other end.
  fix: Read the peer's log for the first error. If there is none, check ACS and the IOMMU when buffers are on GPUs, and on RoCE that both ends have the same MTU.

- code: ray-worker-died
  severity: error
  role: effect
  patterns:
    - 'ray\.exceptions\.(?:WorkerCrashedError|ActorDiedError|RayActorError|NodeDiedError)'
  message: A Ray worker died during the job.
  fix: Read the worker's log under Ray's session folder, and look for an out-of-memory kill in dmesg.

# Symptoms: only that something went wrong.

- code: rank-killed
  severity: error
  role: symptom
  patterns:
    - 'process rank \d+ with PID \d+ on node (?<host>\S+) exited on\b(?: signal (?:9|15)\b|$)'
    - 'KILLED BY SIGNAL: (?:9|15)\b|EXIT STRING: (?:Killed|Terminated)|EXIT CODE: (?:9|137)$'
    - 'RANK \d+ PID \d+ RUNNING AT (?<host>\S+)'
    - 'srun: error: (?<host>\S+): tasks? [\d,-]+: (?:Killed|Out Of Memory)|Detected \d+ oom.kill event'
  needs: '(?i)signal:? \(?(?:9|15)\b|EXIT CODE: (?:9|137)$|: (?:Killed|Out Of Memory)|oom.kill'
  unless: '(?i)signal:? \(?(?:4|6|7|8|11)\b|Exited with exit code'
  message: A rank was killed from outside. The log does not say by what.
  fix: Look in dmesg on its node for an out-of-memory kill, and for a job limit or an eviction.

- code: rank-crashed
  severity: error
  role: symptom
  patterns:
    - 'process rank \d+ with PID \d+ on node (?<host>\S+) exited on\b'
    - 'KILLED BY SIGNAL: (?:4|6|7|8|11)\b|Caught signal (?:4|7|8|11)\b|Signal: (?:Segmentation fault|Bus error|Aborted|Illegal)'
    - 'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
  message: A rank crashed.
  fix: Read what it printed last. Check with doctor that all nodes have the same MPI, UCX and driver. A bus error often means that /dev/shm is full.

- code: daemon-lost
  severity: error
  role: symptom
  patterns:
    - '(?:ORTE|PRTE|PRRTE) has lost communication with a remote daemon'
    - 'Remote daemon: \S+ on node (?<host>\S+)'
    - 'An? (?:ORTE|PRTE) daemon has unexpectedly failed after launch'
  message: The launcher lost its daemon on a node. The daemon was killed, or the node or its network went away.
  fix: Find out on that node what ended it, such as a memory limit, an eviction or a reboot.

- code: daemon-not-started
  severity: error
  role: symptom
  patterns:
    - 'Unable to run bstrap_proxy on (?<host>\S+)'
    - '(?:ORTE|PRTE|PRRTE) was unable to reliably start one or more daemons'
    - '(?:ORTE|PRTE|PRRTE) does not know how to route a message'
    - 'Error setting up the bootstrap proxies|error waiting for event'
  message: The launcher could not start its daemon on a node. The host may be unknown or unreachable, or lack this MPI.
  fix: Check the host's name, SSH between the nodes without a prompt, and that MPI has the same path everywhere; doctor checks all three.

- code: peer-lost
  severity: error
  role: symptom
  patterns:
    - '(?:UCX +ERROR|error handler called).{0,160}(?:Connection reset by (?:remote )?peer|Endpoint timeout)'
    - 'remote process exited or there was a network error|Connection closed by remote peer'
    - 'Call to (?:recv|send) .{0,80}failed : (?:Connection reset by peer|Broken pipe)'
  message: The other side went away during the launch.
  fix: Read the other side's output, and look in dmesg on its node.

- code: collective-timeout
  severity: error
  role: symptom
  patterns:
    - 'Watchdog caught collective operation timeout'
  message: A collective operation did not finish in time. A rank is stuck, is far behind, or cannot be reached.
  fix: Look for the rank whose log differs from the others', and run again with NCCL_DEBUG=INFO. Test the fabric with acceptance.

- code: nccl-failed
  severity: error
  role: symptom
  patterns:
    - '\bnccl(?:System|Internal|UnhandledCuda)Error: |\bncclInvalidUsage: '
  message: A call to NCCL or CUDA failed, for no reason that we know.
  fix: Run again with NCCL_DEBUG=INFO, and read the first line with NCCL WARN.

- code: ray-job-failed
  severity: error
  role: symptom
  patterns:
    - 'Job entrypoint command failed with exit code \d+'
    - "Job '\\S+' failed"
  message: The Ray job ended with an error.
  fix: Read the job's own output above these lines.

- code: pmix-error
  severity: warning
  role: symptom
  only_without_results: true
  patterns:
    - 'PMIX ERROR: [A-Z_-]+ in file'
    - 'error: +mpi/pmix\w*: |Framework: +(?:psec|gds|ptl)$'
  message: PMIx, through which the ranks find each other, reported an error.
  fix: If the ranks never started, check that the MPI's PMIx suits the launcher's, and choose it with slurm_mpi or srun --mpi. Otherwise a rank ended early.
