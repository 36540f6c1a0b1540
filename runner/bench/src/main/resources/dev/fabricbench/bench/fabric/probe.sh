#!/bin/sh
# Describes a node as KEY=VALUE lines; keys that come from sysfs are its paths. Usage: probe.sh SYSFS SOFTWARE_ROOT PROCFS
PATH=$PATH:/usr/sbin:/sbin
cd "$1" || exit

echo "hostname=$(uname -n)"
echo "kernel=$(uname -r)"
echo "processors=$(unset OMP_NUM_THREADS OMP_THREAD_LIMIT && nproc)"
echo "cores=$(sort -u devices/system/cpu/cpu[0-9]*/topology/thread_siblings_list 2>/dev/null | wc -l)"
ucx_info -v 2>/dev/null | sed -n -e 's/^# Library version: /ucx=/p' -e 's/^# Version /ucx=/p'
PATH=/opt/amazon/efa/bin:$PATH fi_info --version 2>/dev/null | sed -n 's/^libfabric: /libfabric=/p'
echo "socket_buffer=$(sort -n /proc/sys/net/core/[rw]mem_max 2>/dev/null | head -n 1)"
show module/mlx5_core/version module/efa/version module/nvidia/version
{ read -r boot <"$3/sys/kernel/random/boot_id"; } 2>/dev/null && echo "boot=$boot"

# NCCL takes a setting from the environment, or else from the first file that has it. So does the reader of these lines.
for name in NCCL_IB_HCA NCCL_IB_GID_INDEX; do
    if value=$(printenv "$name"); then printf 'nccl/%s=%s\n' "$name" "$value"; fi
done
for file in "${NCCL_CONF_FILE:-$HOME/.nccl.conf}" "$2/etc/nccl.conf"; do
    [ ! -r "$file" ] || sed -n -e 's|^NCCL_IB_HCA=|nccl/&|p' -e 's|^NCCL_IB_GID_INDEX=|nccl/&|p' "$file"
done

# A PCI device, and the links of the bridges above it.
show_pci() {
    top=$PWD
    cd -P "$1" 2>/dev/null || return 0
    printf '%s/place=%s\n' "$1" "$PWD"
    cd "$top" || exit
    show "$1/vendor" "$1/device" "$1/class" "$1/numa_node" "$1/iommu_group/type"
    show_link "$1/iommu"
    above=$1
    while [ -e "$above/max_link_width" ] || [ -e "$above/current_link_width" ]; do
        show "$above"/max_link_speed "$above"/max_link_width "$above"/current_link_speed "$above"/current_link_width
        above=$above/..
    done
}

for gpu in bus/pci/drivers/nvidia/* bus/pci/drivers/amdgpu/*; do
    if [ -e "$gpu/class" ]; then show_pci "$gpu"; fi
done

for net in class/net/*; do
    show "$net/type" "$net/speed" "$net/mtu" "$net/ifindex" "$net/iflink" "$net/dev_port" "$net/operstate" \
        "$net/bonding/mode" "$net/bonding/slaves" "$net/bonding_slave/mii_status"
    show_link "$net/device/driver" "$net"/lower_*
done
ip -o -4 address show | awk '{ sub("/.*", "", $4); print "class/net/" $2 "/address=" $4 }'
ip -o route show default 2>/dev/null | sed -n '1s/.* dev \([^ ]*\).*/default_route=\1/p'
tc qdisc show 2>/dev/null |
    awk '$2 == "tbf" && $6 == "root" { for (i = 7; i < NF; i++) if ($i == "rate") print "class/net/" $5 "/limit=" $(i + 1) }'

# A container sees every adapter of its host here, and may open only those that it was given.
for verbs in class/infiniband_verbs/uverbs*; do
    if [ -e "$2/dev/infiniband/${verbs##*/}" ] && { read -r name <"$verbs/ibdev"; } 2>/dev/null; then
        echo "can_open/$name="
    fi
done

for device in class/infiniband/*; do
    show "$device/fw_ver" "$device/parent" "$device/board_id" "$device/hca_type" "$device/node_guid" "$device/node_type"
    show_link "$device/device/driver" "$device/device/physfn"
    show_present "$device"/device/net/*
    show_pci "$device/device"
    for port in "$device"/ports/*; do
        show "$port/state" "$port/rate" "$port/link_layer" "$port/sm_lid" "$port/gids/0" "$port/gid_attrs/ndevs/0"
        { read -r layer <"$port/link_layer"; } 2>/dev/null || continue
        case $layer in
            Ethernet)
                # The type of an unused entry cannot be read.
                for entry in "$port"/gid_attrs/types/*; do
                    { read -r _ <"$entry"; } 2>/dev/null || continue
                    show "$entry" "$port/gids/${entry##*/}" "$port/gid_attrs/ndevs/${entry##*/}"
                done
                ;;
            InfiniBand)
                # As a rule only root may read this.
                if [ -r "$device/device/vpd" ] && grep -qs 'SMDL=SW_MNG' "$device/device/vpd"; then
                    echo "$device/manages_nvswitch=yes"
                fi
                ;;
        esac
    done
done
