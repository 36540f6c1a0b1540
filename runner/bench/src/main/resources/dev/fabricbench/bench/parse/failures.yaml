# How known failures show in a log; Signature.java explains the keys, and docs/troubleshooting.md has every code.
# An error spoils a launch even if the tool went on, so what a library can recover from is a warning.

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
  message: Slurm and this MPI do not have the same interface for starting ranks.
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
    - '\b(?:orted|prted|hydra_\w+|mpirun|mpiexec|IMB-\w+|osu_\w+|\w+_perf|ucx_perftest|ib_\w+|iperf3|ray): (?:command )?not found'
    - '\b(?:orted|prted|hydra_\w+_proxy): No such file or directory'
    - 'was unable to (?:find the specified executable|launch the specified application)'
    - 'execvp error on file|execve\(\): .{0,200}No such file'
    - 'error while loading shared libraries'
  message: A program or one of its libraries is missing on a node.
  fix: Install it under the same path on every node, and check PATH and LD_LIBRARY_PATH in a shell without a terminal.

# The fabric and its libraries

- code: memlock-limit
  severity: warning
  patterns:
    - 'Please set max locked memory'
    - 'RLIMIT_MEMLOCK is \d+'
    - '(?i)memlock limits? (?:is |are |being )?(?:set )?too low|Memlock limit: +\d+'
    - 'ibv_(?:reg_mr|create_cq|create_qp)\w*.{0,120}Cannot allocate memory'
    - "Couldn't (?:allocate|register) MR"
  message: RDMA could not lock memory, usually because the memlock limit is low. A library may go on over another transport.
  fix: Set memlock to unlimited (ulimit -l) in /etc/security/limits.d, and in the service or container that starts the ranks; then log in again.

- code: ucx-device-missing
  severity: warning
  patterns:
    - "UCX +WARN +(?:network )?devices? '.{1,200}' (?:is|are) not available"
  message: UCX_NET_DEVICES names a device or port that the node does not have.
  fix: Name one from the list in the message, or from ucx_info -d.

- code: ucx-transport-missing
  severity: warning
  patterns:
    - "UCX +WARN +transports? '.{1,200}' (?:is|are) not available"
  message: UCX_TLS names a transport that the node does not have.
  fix: Name one from the list in the message. If rc, dc, ud or srd is missing, check the RDMA device and its driver with doctor.

- code: ucx-no-transport
  severity: error
  patterns:
    - 'UCX +ERROR +no usable transports/devices'
    - 'UCX +ERROR +no (?:active messages|remote registered memory access|auxiliary|copy across memory types) transport'
  message: UCX has no transport that reaches its peer.
  fix: Compare UCX_TLS and UCX_NET_DEVICES with ucx_info -d on both nodes.

- code: interface-unroutable
  severity: error
  patterns:
    - 'connect\(fd=\d+, dest_addr=\S+\) failed: (?:Connection refused|No route to host|Connection timed out|Network is unreachable)'
    - 'btl_tcp.{0,120}connect\(\) to \S+ failed'
    - 'Open MPI failed to TCP connect to a peer'
    - 'received unexpected process identifier'
    - 'NCCL WARN (?:socket\w+ ?: |Net : )?[Cc]onnect to \S+ failed'
  unless: 'BAD TERMINATION|exited on signal'
  message: A rank tried an address that does not lead to its peer, such as a Docker bridge's, or a firewall is in the way.
  fix: Restrict the library to the cluster's interface (UCX_NET_DEVICES, btl_tcp_if_include, NCCL_SOCKET_IFNAME), and allow TCP between the nodes.

- code: pml-ucx-refused
  severity: error
  patterns:
    - 'PML ucx cannot be selected'
    - '^Framework: pml$'
  message: Open MPI would not use UCX, which it skips on nodes without the adapters that it prefers.
  fix: Check the RDMA device with doctor. For UCX over TCP, pass --mca pml_ucx_tls any --mca pml_ucx_devices any.

- code: provider-missing
  severity: error
  patterns:
    - 'OFI (?:fi_getinfo|addrinfo)\(\) failed'
    - 'fi_getinfo(?:\(\))?: -61|fi_getinfo\(\).{0,60}ret=-61'
    - 'ofi fabric is not available and fallback fabric is not enabled'
  message: libfabric has no provider that matches what was asked for.
  fix: Compare FI_PROVIDER with fi_info -l on the nodes. The verbs, mlx and efa providers need their device and driver.

- code: efa-security-group
  severity: error
  patterns:
    - 'efa:cq:.{0,120}(?:prov_err: .{0,40}\((?:20|21|15)\)|err: (?:20|21)\b)'
    - 'NET/OFI Request .{0,40}completed with error\. RC: (?:20|21)\b'
    - '(?i)Unresponsive receiver|Unreachable remote'
  message: EFA packets get no answer, as when the security group does not allow all traffic to and from itself.
  fix: Give the group an inbound and an outbound rule for all traffic that name the group itself; 0.0.0.0/0 does not cover EFA. If it has both, check that the peer is alive.

- code: efa-hang
  severity: warning
  only_without_results: true
  patterns:
    - 'mtl:ofi:prov(?:ider)?: (?:efa|rdmap)|libfabric provider: efa|NET/OFI Selected [Pp]rovider is efa'
  unless: '(?i)\berror\b|\babort|Using network Socket'
  message: EFA was selected, and then came neither a result nor an error. A security group that drops EFA packets looks like this.
  fix: Give the security group an inbound and an outbound rule for all traffic that name the group itself; 0.0.0.0/0 does not cover EFA.

- code: efa-dereg-mr
  severity: warning
  patterns:
    - 'Failed to process command DEREG_MR'
  message: Memory registered with EFA was released as its process ended. One such line is harmless; bursts follow KILL and can slow later runs.
  fix: Stop workers with TERM and a grace period. After a burst, reboot the node before measuring.

- code: nccl-socket-fallback
  severity: warning
  patterns:
    - 'NET/IB ?: (?:Unable to open device|No device found)|Call to ibv_open_device failed|Failed to open libibverbs'
    - 'NET/OFI (?:aws-ofi-nccl initialization failed|No eligible providers|Only EFA provider is supported)'
  needs: 'Using network Socket|NET/Socket ?: Using|via NET/Socket'
  unless: 'NCCL_IB_DISABLE set by environment to 1|NCCL_NET set by environment to Socket'
  message: NCCL could not use an RDMA device and went on over TCP sockets.
  fix: Check the device with doctor. A container needs /dev/infiniband and the verbs libraries, and EFA needs the aws-ofi-nccl plugin.

- code: rdma-device-missing
  severity: error
  patterns:
    - '^(?:IB device \S+ not found|No IB devices found|Did not detect devices|Unable to find the Infiniband/RoCE device)'
    - '^Port number \d+ state is (?:Down|Init|Armed)'
  message: The RDMA device is missing, or its port is not active.
  fix: Check the device's name, driver and port with doctor.

- code: rdma-retries-exceeded
  severity: error
  patterns:
    - '(?i)transport retry count(?:er)? exceeded|RETRY EXCEEDED ERROR|IBV_WC_RETRY_EXC_ERR'
    - 'Got completion (?:from peer \S+ )?with (?:error |status=)12\b|Failed status 12\b'
  unless: 'BAD TERMINATION|exited on signal 9'
  message: RDMA packets were not acknowledged. The peer died, or the fabric does not carry them between these ports.
  fix: Check port state, partition keys and error counters with doctor; on RoCE also the GID index and the MTU.

- code: gpu-out-of-memory
  severity: error
  patterns:
    - 'cudaErrorMemoryAllocation|(?i:cuda (?:error|failure).{0,80}out of memory)|std::bad_alloc: out_of_memory'
  message: A GPU ran out of memory.
  fix: Use a smaller size, and look for other processes on the GPUs with nvidia-smi.

# The tools

- code: benchmark-unknown
  severity: error
  patterns:
    - 'Invalid benchmark name'
    - 'Invalid option argument for -t'
  message: The tool does not know the benchmark that was asked for. IMB then runs all of its benchmarks instead.
  fix: Correct the name in args; the tool's help lists them.

- code: too-few-ranks
  severity: error
  patterns:
    - 'Benchmark \S+ invalid for +\d+ processes'
    - 'This test requires (?:exactly two|at least two|an even number of) processes'
  message: The benchmark cannot run on this number of ranks.
  fix: Run it on at least two hosts. A point-to-point benchmark takes one rank on each of two.

- code: size-skipped
  severity: error
  patterns:
    - '^\d+ +(?:out-of-mem|time-out|int-overflow)\.;'
  message: IMB skipped a message size, for memory, for time or because a count overflowed.
  fix: Pass -mem or -time as the line says, or lower the largest size in -msglog.

- code: wrong-data
  severity: error
  patterns:
    - 'Out of bounds values : \d+ FAILED'
    - '^\d+ +\d[\d. ]+ Fail$|DATA VALIDATION ERROR'
  message: The benchmark received other data than was sent.
  fix: Do not use these numbers. Look for the node with a sweep, and check its GPU and adapter error counters.

- code: server-unreachable
  severity: error
  patterns:
    - 'UCX +ERROR +(?:client failed\. )?connect\(\) failed'
    - "^Couldn't connect to (?<host>[\\w.-]+):\\d+"
    - 'unable to connect to server'
  unless: 'Name or service not known'
  message: The client could not connect to the benchmark's server.
  fix: Read the server's output for why it ended, and check that no firewall blocks its port.

- code: port-in-use
  severity: error
  patterns:
    - '(?:bind\(\) failed|unable to start listener[\w ]*): Address already in use'
    - "^Couldn't listen to port|the server is busy running a test"
  message: Another process holds the server's port.
  fix: Look for a leftover server with doctor, and stop it.

- code: ray-out-of-memory
  severity: error
  patterns:
    - 'ray\.exceptions\.OutOfMemoryError|killed due to the node running low on memory'
  message: Ray stopped a worker because its node ran low on memory.
  fix: Use a smaller size or fewer workers on each node.

- code: ray-worker-died
  severity: error
  patterns:
    - 'ray\.exceptions\.(?:WorkerCrashedError|ActorDiedError|RayActorError|NodeDiedError)'
  unless: 'ray\.exceptions\.OutOfMemoryError'
  message: A Ray worker died during the job.
  fix: Read the worker's log under Ray's session folder, and look for an out-of-memory kill in dmesg.

# Symptoms: only the first that matches is shown, and only if no error above says why.

- code: rank-killed
  severity: error
  symptom: true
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
  symptom: true
  patterns:
    - 'process rank \d+ with PID \d+ on node (?<host>\S+) exited on\b'
    - 'KILLED BY SIGNAL: (?:4|6|7|8|11)\b|Caught signal (?:4|7|8|11)\b|Signal: (?:Segmentation fault|Bus error|Aborted|Illegal)'
    - 'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
  message: A rank crashed.
  fix: Read what it printed last. Check with doctor that all nodes have the same MPI, UCX and driver.

- code: daemon-lost
  severity: error
  symptom: true
  patterns:
    - '(?:ORTE|PRTE|PRRTE) has lost communication with a remote daemon'
    - 'Remote daemon: \S+ on node (?<host>\S+)'
    - 'An? (?:ORTE|PRTE) daemon has unexpectedly failed after launch'
  message: The launcher lost its daemon on a node. The daemon was killed, or the node or its network went away.
  fix: Find out on that node what ended it, such as a memory limit, an eviction or a reboot.

- code: daemon-not-started
  severity: error
  symptom: true
  patterns:
    - 'Unable to run bstrap_proxy on (?<host>\S+)'
    - '(?:ORTE|PRTE|PRRTE) was unable to reliably start one or more daemons'
    - '(?:ORTE|PRTE|PRRTE) does not know how to route a message'
    - 'Error setting up the bootstrap proxies|error waiting for event'
  message: The launcher could not start its daemon on a node. The host may be unknown or unreachable, or lack this MPI.
  fix: Check the host's name, SSH between the nodes without a prompt, and that MPI has the same path everywhere; doctor checks all three.

- code: peer-lost
  severity: error
  symptom: true
  patterns:
    - '(?:UCX +ERROR|error handler called).{0,160}(?:Connection reset by (?:remote )?peer|Endpoint timeout)'
    - 'the server has terminated|control socket has closed unexpectedly'
    - 'remote process exited or there was a network error|Connection closed by remote peer'
  message: The other side went away during the launch.
  fix: Read the other side's output, and look in dmesg on its node.

- code: ray-job-failed
  severity: error
  symptom: true
  patterns:
    - 'Job entrypoint command failed with exit code \d+'
    - "Job '\\S+' failed"
  message: The Ray job ended with an error.
  fix: Read the job's own output above these lines.
