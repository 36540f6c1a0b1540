#!/bin/sh
# Stands in for Miniforge's installer, and then for the conda that it installs.
state=/opt/stand-ins
echo "${0##*/} $*" >>$state/calls
command=$1
while [ $# -gt 0 ]; do
    case $1 in -p | --prefix) prefix=$2 ;; --file) wanted=$2 ;; --dry-run) dry=yes ;; esac
    shift
done

case $command in
    -b) install -D "$0" "$prefix/bin/conda" ;;
    env) mkdir -p "$prefix" ;;
    run) ./build.sh ;;
    list) cat "$prefix/solved" ;;
    create)
        if [ -n "$dry" ]; then
            echo "solved for CUDA $CONDA_OVERRIDE_CUDA" >>$state/calls
            [ ! -e $state/unsolvable ] || { echo PackagesNotFoundError >&2 && exit 1; }
            exit
        fi
        mkdir -p "$prefix/bin"
        ! rm $state/break-conda 2>/dev/null || exit 1
        printf '#!/bin/sh\necho "#      Transport: srd"\n' >"$prefix/bin/ucx_info"
        chmod +x "$prefix/bin/ucx_info"
        if grep -q @EXPLICIT "$wanted"; then
            cp "$wanted" "$prefix/solved"
        else
            { echo @EXPLICIT && sed "s|[>=].*||; s|.*|https://channel.invalid/&-$(cat $state/nightly).conda#md5|" "$wanted"; } >"$prefix/solved"
        fi
        ;;
esac
