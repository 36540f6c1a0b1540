#!/bin/sh
# Raises the limits on socket buffers, and lowers none. Usage: socket-buffers.sh BYTES
PATH=$PATH:/usr/sbin:/sbin
for key in net.core.rmem_max net.core.wmem_max; do
    [ "$(sysctl -n "$key")" -lt "$1" ] || continue
    if [ "$(id -u)" = 0 ]; then sysctl -w "$key=$1"; else sudo -n sysctl -w "$key=$1"; fi
done
