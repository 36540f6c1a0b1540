#!/bin/sh
# Functions that print the state of a node's NVIDIA GPUs as KEY=VALUE lines, for inspect.sh.

# Prints gpu/ADDRESS/FIELD for each GPU. A driver refuses the whole query for one field that it does not know.
query_gpus() {
    timeout 30 nvidia-smi "$1=$2" --format=csv,noheader 2>/dev/null | awk -F ', *' -v fields="$2" '
        BEGIN { count = split(fields, name, ",") }
        # It writes 00000000:2B:00.0 for what sysfs calls 0000:2b:00.0.
        NF == count && length($1) >= 12 {
            for (i = 2; i <= NF; i++) print "gpu/" tolower(substr($1, length($1) - 11)) "/" name[i] "=" $i
        }'
}

show_gpu_health() {
    command -v nvidia-smi >/dev/null || return 0
    if said=$(timeout 30 nvidia-smi -L 2>&1); then
        echo "nvidia_smi=works"
        query_gpus --query-gpu pci.bus_id,pstate,ecc.errors.uncorrected.volatile.total
        query_gpus --query-gpu pci.bus_id,fabric.state,fabric.status
        query_gpus --query-remapped-rows gpu_bus_id,remapped_rows.pending,remapped_rows.failure
    else
        printf 'nvidia_smi_error=%s\n' "$(printf '%s\n' "${said:-no answer}" | grep -v '^GPU ' | head -n 1)"
    fi
    if command -v systemctl >/dev/null; then
        echo "fabric_manager=$(systemctl is-active nvidia-fabricmanager 2>/dev/null)"
    fi
}

# Usage: show_cuda_in WHOSE FOLDER...     A libcuda beside the driver's own comes from a forward-compatibility package.
show_cuda_in() {
    whose=$1
    shift
    for folder; do
        for library in "$folder"/libcudart.so.[0-9][0-9]; do
            [ ! -e "$library" ] || printf 'cuda_runtime/%s/%s=%s\n' "$whose" "${library##*.}" "$library"
        done
        for library in "$folder"/libcuda.so.[0-9][0-9][0-9].*; do
            [ ! -e "$library" ] || printf 'libcuda/%s=\n' "${library##*/libcuda.so.}"
        done
    done
}

# Usage: show_cuda ROOT
show_cuda() (
    show_cuda_in system "$1/usr/local/cuda/lib64" "$1"/usr/lib/*-linux-gnu
    ldconfig -p 2>/dev/null | sed -n 's|.*libcuda\.so\.1 .*=> \(.*\)/[^/]*$|\1|p' | while read -r folder; do
        show_cuda_in system "$folder"
    done
    [ -z "$CONDA_PREFIX" ] || show_cuda_in environment "$CONDA_PREFIX/lib" "$CONDA_PREFIX/cuda-compat"
    IFS=:
    # shellcheck disable=SC2086 # It is split at its colons.
    show_cuda_in environment $LD_LIBRARY_PATH
)

# Only root is shown the capabilities of a bridge.
show_acs() {
    timeout 30 lspci -D -vvv -d ::0604 2>/dev/null | awk '
        /^[0-9a-f]/ { address = $1 }
        /Capabilities: \[/ && !readable++ { print "acs_readable=yes" }
        /ACSCtl:/ { sub(/.*ACSCtl:[ \t]*/, ""); print "acs/" address "=" $0 }'
}
