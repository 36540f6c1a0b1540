#!/bin/sh
# Prints the traffic counters twice, a moment apart, so that other traffic shows, and then those of links and errors.
# Usage: counters.sh SYSFS PROCFS SECONDS
cd "$1" || exit
proc=$2

list() {
    for file; do
        if { read -r value <"$file"; } 2>/dev/null; then listed="$listed$part/$file=$value
"; fi
    done
}

# In a network namespace of its own, a shared adapter has no counters in sysfs. Netlink still has the driver's, of which
# mlx5's count no bytes. On RoCE, the interface may.
list_hidden_counters() {
    for port in class/infiniband/*/ports/*; do
        if [ ! -d "$port" ] || [ -d "$port/counters" ] || [ -d "$port/hw_counters" ]; then continue; fi
        device=${port#class/infiniband/}
        listed="$listed$(PATH=$PATH:/usr/sbin:/sbin rdma statistic show link "${device%%/*}/${port##*/}" 2>/dev/null |
            awk -v key="$part/$port/hw_counters/" '{ for (i = $1 == "link" ? 3 : 1; i < NF; i += 2) print key $i "=" $(i + 1) }')
"
        { read -r net <"$port/gid_attrs/ndevs/0"; } 2>/dev/null || continue
        listed="$listed$(PATH=$PATH:/usr/sbin:/sbin ethtool -S "$net" 2>/dev/null |
            awk -v key="$part/$port/ethtool/" '/x_vport_rdma_unicast_bytes:/ { sub(":", "", $1); print key $1 "=" $2 }')
"
    done
}

snapshot() {
    part=$1
    if { read -r uptime _ <"$proc/uptime"; } 2>/dev/null; then listed="$listed$part/centiseconds=${uptime%.*}${uptime#*.}
"; fi
    list class/net/*/statistics/[rt]x_bytes class/net/*/statistics/[rt]x_packets \
        class/infiniband/*/ports/*/counters/port_*_data class/infiniband/*/ports/*/hw_counters/*_bytes* \
        class/infiniband/*/ports/*/hw_counters/*_pkts class/infiniband/*/ports/*/hw_counters/ip[46]*Octets
    list_hidden_counters
}

# Nothing is printed between the two, or this script's own output would pass for other traffic.
listed=
snapshot first
sleep "$3"
snapshot second

for net in class/net/*; do
    list "$net/carrier_down_count" "$net/statistics/rx_crc_errors"
    if { read -r _ <"$net/phys_switch_id"; } 2>/dev/null; then printf '%s/in_switch=1\n' "first/$net" "second/$net"; fi
done
for port in class/infiniband/*/ports/*; do
    for name in link_downed link_error_recovery symbol_error port_rcv_errors local_link_integrity_errors \
        excessive_buffer_overrun_errors; do
        list "$port/counters/$name"
    done
    list "$port"/hw_counters/*seq_err* "$port"/hw_counters/*timeout* "$port"/hw_counters/*[Rr]et[rx]*
done
printf %s "$listed"
# The second line that starts so has the numbers, and RetransSegs is the twelfth.
grep '^Tcp: [0-9]' "$proc/net/snmp" 2>/dev/null | {
    read -r _ _ _ _ _ _ _ _ _ _ _ _ segments _ && echo "second/tcp_retransmitted=$segments"
}

for module in efa_nv_peermem nvidia_peermem nv_peer_mem; do
    if [ -d "module/$module" ]; then echo "peer_memory=$module"; fi
done
