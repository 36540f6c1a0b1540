#!/bin/sh
# Prints the interface through which this node reaches a name. Usage: route.sh NAME
PATH=$PATH:/usr/sbin:/sbin
if ! command -v ip >/dev/null; then
    echo "the program 'ip' is missing; install iproute2" >&2
    exit 1
fi
case $1 in
    *[!0-9.]*) address=$(getent ahosts "$1" | awk '$1 !~ /:/ { print $1; exit }') ;;
    *) address=$1 ;;
esac
if [ -z "$address" ]; then
    echo "the name has no IPv4 address there; add it to /etc/hosts, or set that host's cluster_address" >&2
    exit 1
fi
route=$(ip -o route get "$address") || exit
route=${route#* dev }
echo "${route%% *}"
