#!/bin/sh
# Says where a node's adapters and GPUs are attached, as KEY=VALUE lines. Usage: locality.sh SYSFS
cd "$1" || exit

describe() {
    [ -d "$2" ] || return 0
    printf '%s/place=%s\n' "$1" "$(cd "$2" && pwd -P)"
    { read -r numa <"$2/numa_node"; } 2>/dev/null && [ "$numa" -ge 0 ] || return 0
    printf '%s/numa=%s\n' "$1" "$numa"
    # A job's cpuset may have none of these processors.
    if { read -r processors <"$2/local_cpulist" && taskset -c "$processors" true; } 2>/dev/null; then
        printf '%s/processors=%s\n' "$1" "$processors"
    fi
}

for device in class/infiniband/* class/net/*; do
    describe "${device#class/}" "$device/device"
done
for gpu in bus/pci/drivers/nvidia/*:*; do
    # The driver also holds NVSwitches, which are of another class.
    if grep -qs '^0x03' "$gpu/class"; then describe "gpu/${gpu##*/}" "$gpu"; fi
done
