#!/bin/sh
# Stands in for nvidia-smi with two GPUs.
for gpu in 0 1; do
    case $1 in
        -L) echo "GPU $gpu: Stand-in (UUID: GPU-$gpu)" ;;
        --query-gpu=index,uuid,pci.bus_id) echo "$gpu, GPU-$gpu, 00000000:F$gpu:00.0" ;;
        --query-gpu=memory.total) cat "$HOME/records/gpu-mib" 2>/dev/null || echo 97887 ;;
        *) exit 2 ;;
    esac
done
