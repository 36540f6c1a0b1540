#!/bin/sh
# Prints the traffic counters twice, a moment apart, so that other traffic shows. Usage: counters.sh SYSFS SECONDS
cd "$1" || exit

snapshot() {
    for file in class/net/*/statistics/[rt]x_bytes class/net/*/statistics/[rt]x_packets \
        class/infiniband/*/ports/*/counters/port_*_data \
        class/infiniband/*/ports/*/hw_counters/*_bytes class/infiniband/*/ports/*/hw_counters/*_pkts; do
        if { read -r value <"$file"; } 2>/dev/null; then printf '%s/%s=%s\n' "$1" "$file" "$value"; fi
    done
}

# Nothing is printed between the two, or this script's own output would pass for other traffic.
first=$(snapshot first)
sleep "$2"
second=$(snapshot second)
printf '%s\n%s\n' "$first" "$second"
for module in efa_nv_peermem nvidia_peermem nv_peer_mem; do
    if [ -d "module/$module" ]; then echo "peer_memory=$module"; fi
done
