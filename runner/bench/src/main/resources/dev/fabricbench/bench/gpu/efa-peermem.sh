#!/bin/sh
# Fails unless EFA can reach GPU memory. Usage: efa-peermem.sh load|check SYSFS
PATH=$PATH:/usr/sbin:/sbin
version=$2/module/efa_nv_peermem/version # The file that UCX looks for.

if [ ! -r "$version" ] && [ "$1" = load ]; then
    if [ "$(id -u)" = 0 ]; then modprobe efa_nv_peermem; else sudo -n modprobe efa_nv_peermem; fi
fi
if [ ! -r "$version" ]; then
    echo "efa_nv_peermem is not loaded, so GPU data would be copied through the host." \
        "Run 'sudo modprobe efa_nv_peermem', which needs the EFA installer and NVIDIA's open driver." >&2
    exit 1
fi
