#!/bin/sh
# Makes a conda environment from the file MINIFORGE/NAME.wanted, or only sees that it could with that version of CUDA.
# Usage: create.sh [--solve CUDA] MINIFORGE NAME CHANNEL...
set -eu
solve='' version=''
if [ "$1" = --solve ]; then
    solve=yes version=$2
    shift 2
fi
miniforge=$1 name=$2
shift 2
prefix=$miniforge/envs/$name wanted=$miniforge/$name.wanted made=$miniforge/$name.made

# $made is empty while the environment is unfinished, and absent if it came with the image, which only a lock overrules.
if [ -d "$prefix" ]; then
    ! cmp -s "$wanted" "$made" || exit 0
    [ -e "$made" ] || grep -q '^@EXPLICIT' "$wanted" || exit 0
fi

for channel; do
    shift
    set -- "$@" --channel "$channel"
done
# Until the reboot no NVIDIA driver runs, and the solver would conclude that CUDA packages do not fit.
if cuda=$(readlink -e /usr/local/cuda) && [ "${cuda#*cuda-}" != "$cuda" ]; then
    version=${cuda#*cuda-}
fi
[ -z "$version" ] || export CONDA_OVERRIDE_CUDA="${CONDA_OVERRIDE_CUDA:-$version}"

if [ -n "$solve" ]; then
    # A lock needs no solver. The other prefix is because conda, told yes, removes one that exists.
    grep -q '^@EXPLICIT' "$wanted" ||
        "$miniforge/bin/conda" create --dry-run --quiet --yes --prefix "$prefix.solve" --override-channels "$@" --file "$wanted"
    exit
fi
echo "creating $prefix"
: >"$made"
rm -rf "$prefix"
"$miniforge/bin/conda" create --quiet --yes --prefix "$prefix" --override-channels "$@" --file "$wanted"
cp "$wanted" "$made"
