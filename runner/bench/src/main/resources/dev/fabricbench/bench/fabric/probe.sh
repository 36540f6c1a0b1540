#!/bin/sh
# Describes a node as KEY=VALUE lines; keys that come from sysfs are its paths. Usage: probe.sh SYSFS
PATH=$PATH:/usr/sbin:/sbin
cd "$1" || exit

echo "hostname=$(uname -n)"
echo "kernel=$(uname -r)"
echo "processors=$(unset OMP_NUM_THREADS OMP_THREAD_LIMIT && nproc)"
echo "cores=$(sort -u devices/system/cpu/cpu[0-9]*/topology/thread_siblings_list 2>/dev/null | wc -l)"
ucx_info -v 2>/dev/null | sed -n -e 's/^# Library version: /ucx=/p' -e 's/^# Version /ucx=/p'
PATH=/opt/amazon/efa/bin:$PATH fi_info --version 2>/dev/null | sed -n 's/^libfabric: /libfabric=/p'
echo "socket_buffer=$(sort -n /proc/sys/net/core/[rw]mem_max 2>/dev/null | head -n 1)"
show module/mlx5_core/version module/efa/version module/nvidia/version bus/pci/drivers/nvidia/*/class

for net in class/net/*; do
    show "$net/type" "$net/speed" "$net/mtu" "$net/ifindex" "$net/iflink" "$net/dev_port"
    show_link "$net/device/driver" "$net"/lower_*
done
ip -o -4 address show | awk '{ sub("/.*", "", $4); print "class/net/" $2 "/address=" $4 }'
tc qdisc show 2>/dev/null |
    awk '$2 == "tbf" && $6 == "root" { for (i = 7; i < NF; i++) if ($i == "rate") print "class/net/" $5 "/limit=" $(i + 1) }'

for device in class/infiniband/*; do
    show "$device/fw_ver" "$device/parent"
    show_link "$device/device/driver"
    show_present "$device"/device/net/*
    for port in "$device"/ports/*; do
        show "$port/state" "$port/rate" "$port/link_layer" "$port/gid_attrs/ndevs/0"
    done
done
