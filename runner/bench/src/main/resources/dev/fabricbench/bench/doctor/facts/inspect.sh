#!/bin/sh
# Prints what the checks need to know of one node as KEY=VALUE lines, and changes nothing. It follows listing.sh
# and gpus.sh.
# Usage: inspect.sh SYSFS PROCFS HOSTLIST SOFTWARE_ROOT [details] [ucx] [efa] [gpu] [slurm] [keys]   (the parts wanted)
PATH=$PATH:/usr/sbin:/sbin:/opt/amazon/efa/bin
proc=$2 hostlist=$3 root=$4 parts=" $* "
case $hostlist in \~/*) hostlist=$HOME/${hostlist#??} ;; esac
cd "$1" || exit

has() { command -v "$1" >/dev/null; }
wants() { case $parts in *" $1 "*) ;; *) return 1 ;; esac }
sample() { cat "$proc/uptime" "$proc"/[0-9]*/stat 2>/dev/null; }

first_sample=$(sample)
sleep 0.2 &
pause=$!

show_present module/ib_core module/ib_uverbs module/ib_ipoib module/mlx5_ib module/efa class/infiniband_verbs
show module/efa_nv_peermem/version module/nvidia_peermem/version kernel/mm/memory_peers/nv_mem*/version
show class/dmi/id/sys_vendor class/dmi/id/product_name
for port in class/infiniband/*/ports/*; do
    show "$port/phys_state" "$port"/pkeys/[01]
    if wants details; then show "$port"/counters/*; fi
    for counter in tx_bytes rx_bytes rx_drops rdma_read_wr_err rdma_write_wr_err unresponsive_remote_events \
        retrans_timeout_events; do
        show "$port/hw_counters/$counter"
    done
done
for device in bus/pci/devices/*; do
    { read -r vendor <"$device/vendor"; } 2>/dev/null || continue
    case $vendor in 0x10de | 0x15b3 | 0x1d0f) show "$device/vendor" "$device/device" "$device/class" ;; esac
done

# This shell starts the launches, so they inherit its limit.
awk '/^Max locked memory/ { print "memlock=" $4 }' "$proc/self/limits" 2>/dev/null
awk '/^CapEff:/ { print "capabilities=" $2 }' "$proc/self/status" 2>/dev/null
awk 'NR == 1 { print "mapped_users=" $3 }' "$proc/self/uid_map" 2>/dev/null
cat "$proc/net/tcp" "$proc/net/tcp6" 2>/dev/null | awk '$4 == "0A" { sub(/.*:/, "", $2); print "listening/" $2 "=" }'
if wants keys; then
    for key in ~/.ssh/id_* ~/.ssh/fabricbench/id_*; do
        if [ -e "$key" ]; then echo "ssh_key=yes"; fi
    done
fi

# Of two lines with one key the first counts, so the environment wins over UCX's files.
echo "${UCX_TLS+ucx/UCX_TLS=$UCX_TLS}"
echo "${UCX_NET_DEVICES+ucx/UCX_NET_DEVICES=$UCX_NET_DEVICES}"
if { wants ucx || [ -n "$UCX_TLS" ]; } && has ucx_info; then
    ucx_info -v -c -d 2>/dev/null | sed -n -e 's/^# Library version: /ucx_version=/p' -e 's/^# Version /ucx_version=/p' \
        -e 's|^UCX_TLS=|ucx/&|p' -e 's|^UCX_NET_DEVICES=|ucx/&|p' -e 's|^# *Transport: *\([^ ]*\).*|transport/\1=|p'
fi

if wants details && [ -f "$hostlist" ]; then
    awk '{ sub(/[#\r].*/, ""); sub(/:[0-9]+$/, "", $1); if ($1 != "") names = names " " $1 }
        END { print "hostlist=" names }' "$hostlist"
fi

if wants details; then
    df -Pk "$root/dev/shm" 2>/dev/null | awk 'NR == 2 { print "shm_kib=" $2; print "shm_free_kib=" $4 }'
fi

if wants slurm && has srun; then
    # Before 22.05 the list goes to standard error, with "srun: " before each name.
    srun --mpi=list 2>&1 | tr -cs 'a-z0-9_' '\n' | sed -n -e 's|^pmi[2x].*|slurm_mpi/&=|p' -e 's|^none$|slurm_mpi/&=|p'
fi

if wants efa && has fi_info; then
    echo "efa_providers=$(fi_info -p efa -t FI_EP_RDM 2>/dev/null | grep -c '^provider: efa')"
fi

if wants gpu; then
    sed -n 's/^NVRM version: */nvidia_module=/p' "$proc/driver/nvidia/version" 2>/dev/null
    show_gpu_health
    show_cuda "$root"
    show_acs
fi

if wants efa || wants gpu; then
    # Of each GPU's Xids of one number, the first is kept. NVLink's are fatal or not by their text.
    { dmesg || journalctl -k -q --no-pager; } 2>/dev/null | awk '
        /Failed to process command DEREG_MR/ { count++; last = $0 }
        match($0, /NVRM: Xid \([^)]*\): [0-9]+/) && !/ Nonfatal / {
            line = substr($0, RSTART)
            split(substr($0, RSTART, RLENGTH), part, /\((PCI:)?|\): /)
            if (!seen[part[2], part[3]]++) print "xid/" part[2] "/" part[3] "=" line
        }
        END {
            if (NR) print "kernel_log=readable\ndereg_mr=" count + 0
            if (count) print "dereg_mr_line=" last
        }'
fi

# Environments hold secrets, so only the names of the files that match are printed.
grep -lz '^FABRICBENCH_LAUNCH=' "$proc"/[0-9]*/environ 2>/dev/null | awk -F / '{ print "launched/" $(NF - 1) "=" }'
grep -lzx 'FABRICBENCH_RAY=kept' "$proc"/[0-9]*/environ 2>/dev/null | awk -F / '{ print "kept/" $(NF - 1) "=" }'

# For each process in both samples: its parent, how many saw it runnable, its percent of a processor, and its name.
wait "$pause"
printf '%s\n%s\n' "$first_sample" "$(sample)" | awk -v self=$$ '
    NF == 2 { elapsed = $1 - then; then = $1; next }
    {
        pid = $1
        name = $0
        sub(/^[0-9]+ \(/, "", name)
        sub(/\) [^)]*$/, "", name)
        sub(/.*\) /, "")
        # Neither zombies nor threads of the kernel have memory.
        if ($21 == 0) next
        runnable[pid] += $1 == "R"
        if (pid in ticks && elapsed > 0) {
            print "process/" pid "=" $2, runnable[pid], int(($12 + $13 - ticks[pid]) / elapsed), name
        }
        ticks[pid] = $12 + $13
    }
    END { print "self=" self }'
