#!/bin/sh
# Keeps each adapter's traffic on that adapter, where several interfaces have addresses in one network.
# Usage: rails.sh list INTERFACE SECONDS            prints their addresses, with commas, if there are several
#        rails.sh route INTERFACE SECONDS PEER...   each PEER is what "list" printed there; prints what it changes
# Both wait up to SECONDS for every IPoIB interface to have an address.
set -eu
PATH=$PATH:/usr/sbin:/sbin
command=$1 first=$2 seconds_left=$3
shift 3
arphrd_infiniband=32
table=7700

all_have_addresses() {
    for interface in /sys/class/net/*; do
        [ "$(cat "$interface/type" 2>/dev/null)" = $arphrd_infiniband ] || continue
        [ -n "$(ip -o -4 address show dev "${interface##*/}" scope global)" ] || return
    done
}

until all_have_addresses || [ "$((seconds_left -= 1))" -lt 0 ]; do sleep 1; done
network=$(ip -o -4 route show dev "$first" proto kernel scope link | sed -n '1s/ .*//p')
[ -n "$network" ] || exit 0
# A line for each interface: its name and its address. The order is the same on every node.
rails=$(ip -o -4 address show to "$network" | sed 's|^[0-9]*: \([^ ]*\) *inet \([0-9.]*\).*|\1 \2|' | sort -u -V -k 1,1)
[ "$(echo "$rails" | wc -l)" -gt 1 ] || exit 0
if [ "$command" = list ]; then
    echo "$rails" | cut -d ' ' -f 2 | paste -s -d ,
    exit
fi

state() {
    ip -4 rule show
    ip -4 route show table all root "$network" | grep -v '^[a-z]'
    for interface in $(echo "$rails" | cut -d ' ' -f 1); do
        cat "/proc/sys/net/ipv4/conf/$interface/arp_ignore" "/proc/sys/net/ipv4/conf/$interface/arp_announce"
    done
}

before=$(state)
rail=0
echo "$rails" | while read -r interface address; do
    rail=$((rail + 1))
    own=$((table + rail))
    # Otherwise every interface answers for every address, and what is sent to one arrives on any.
    echo 1 >"/proc/sys/net/ipv4/conf/$interface/arp_ignore"
    echo 2 >"/proc/sys/net/ipv4/conf/$interface/arp_announce"
    # A socket that is bound to an address leaves by that address's interface.
    ip route replace "$network" dev "$interface" src "$address" table $own
    while ip rule delete priority $own 2>/dev/null; do :; done
    ip rule add priority $own from "$address" to "$network" table $own
    # One that is not bound leaves by the rail of the address that it connects to.
    printf '%s\n' "$@" | cut -s -d , -f $rail | sed -n "s/..*/route replace & dev $interface src $address/p" | ip -batch -
done
if [ "$(state)" != "$before" ]; then
    ip neighbour flush to "$network"
    echo "routed $network by rail"
fi
