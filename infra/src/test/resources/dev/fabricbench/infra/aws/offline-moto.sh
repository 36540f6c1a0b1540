#!/bin/sh
# Is moto in a network that has only loopback. Run it in a new network namespace. Usage: offline-moto.sh PYTHON PORT
set -eu
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
exec "$1" "${0%/*}/moto_server.py" "$2"
