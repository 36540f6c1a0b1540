#!/bin/sh
# Runs one rank on a GPU of its own, with cores and memory of the NUMA node that this GPU is attached to.
# Usage, under Open MPI, Intel MPI or Slurm: binder.sh PROGRAM [ARGUMENT...]
sysfs=${FABRIC_SYSFS:-/sys}

fail() {
    echo "binder.sh: $(uname -n): $*" >&2
    exit 1
}

# Prints "GPU NUMA_NODE" for each GPU that the job may use. The node is -1 where the firmware does not say.
list_gpus() {
    known=$(nvidia-smi --query-gpu=index,uuid,pci.bus_id --format=csv,noheader) || return
    for gpu in $(echo "${CUDA_VISIBLE_DEVICES-$(echo "$known" | cut -d , -f 1)}" | tr , ' '); do
        # nvidia-smi writes 00000000:2B:00.0 for what sysfs calls 0000:2b:00.0.
        address=$(echo "$known" |
            awk -F ', *' -v gpu="$gpu" '$1 == gpu || $2 == gpu { print tolower(substr($3, length($3) - 11)) }')
        [ -z "$address" ] || echo "$gpu $(cat "$sysfs/bus/pci/devices/$address/numa_node" 2>/dev/null || echo -1)"
    done
}

# Prints, one a line, those of the CPUs in a file that the job's cgroup allows, whatever the launcher bound us to.
allowed_cpus() {
    taskset -c "$(cat "$1")" sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' |
        while IFS=- read -r first last; do seq "$first" "${last:-$first}"; done
}

# Prints part $1, from 0, of $2 even parts of the CPUs on standard input. The threads of a core stay together.
share() {
    while read -r cpu; do
        echo "$cpu $(cat "$sysfs/devices/system/cpu/cpu$cpu/topology/thread_siblings_list" 2>/dev/null || echo "$cpu")"
    done | awk -v part="$1" -v parts="$2" '
        !($2 in core) { core[$2] = cores++ }
        { cpu[NR] = $1; place[NR] = core[$2] }
        END {
            size = cores < parts ? 1 : int(cores / parts)
            for (i = 1; i <= NR; i++) if (int(place[i] / size) == part % cores) print cpu[i]
        }' | paste -s -d , -
}

# Inside an allocation, mpirun's ranks inherit the SLURM_LOCALID of their daemon, so MPI's own comes first.
rank=${OMPI_COMM_WORLD_LOCAL_RANK:-${MPI_LOCALRANKID:-${SLURM_LOCALID:-}}}
[ -n "$rank" ] || fail "there is no local rank; start me with mpirun or srun"
command -v numactl >/dev/null || fail "the program 'numactl' is missing; install it"
gpus=$(list_gpus) || fail "nvidia-smi cannot list the GPUs"
mine=$(echo "$gpus" | sed -n "$((rank + 1))p")
[ -n "$mine" ] || fail "local rank $rank has no GPU, as the node has $(echo "$gpus" | grep -c .); lower ranks_per_node"
gpu=${mine% *} node=${mine#* }

cpus=$(allowed_cpus "$sysfs/devices/system/node/node$node/cpulist" 2>/dev/null)
if [ -n "$cpus" ]; then
    memory=--membind=$node neighbour=" $node\$"
else
    cpus=$(allowed_cpus "$sysfs/devices/system/cpu/online") memory=--localalloc neighbour=.
fi
cpus=$(echo "$cpus" |
    share "$(echo "$gpus" | head -n "$rank" | grep -c -e "$neighbour")" "$(echo "$gpus" | grep -c -e "$neighbour")")

echo "binder.sh: $(uname -n): local rank $rank has GPU $gpu, NUMA node $node and CPUs $cpus" >&2
# CUDA numbers GPUs as nvidia-smi does only when told to.
export CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES="$gpu"
exec numactl --all --physcpubind="$cpus" "$memory" -- "$@"
