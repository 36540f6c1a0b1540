#!/bin/sh
# Stands in for the system programs that the AWS roles call, by whichever name it is run.
state=/opt/stand-ins
echo "${0##*/} $*" >>$state/calls

case ${0##*/} in
    cloud-init) echo "status: done" ;;
    dpkg) [ "$1" != --install ] || cp "$2" $state/cuda-repository ;;
    dpkg-query)
        cd $state/packages || exit
        if [ "$2" = --showformat ]; then
            find . -type f -printf '%f amd64 1.0 installed install\n'
        else
            shift 2
            cat "$@"
        fi
        ;;
    apt-get)
        while [ $# -gt 0 ] && [ "$1" != install ]; do shift; done
        for package; do
            case $package in
                install | -*) continue ;;
                cuda-* | nvidia-*) [ -e $state/cuda-repository ] || exit 100 ;;
            esac
            echo installed >"$state/packages/$package"
            [ "$package" != nvidia-open ] || echo "580.1 Dual MIT/GPL" >$state/modules/nvidia
            echo "Setting up $package"
        done
        ;;
    modinfo)
        read -r version licence <"$state/modules/$3" || exit 1
        if [ "$2" = version ]; then echo "$version"; else echo "$licence"; fi
        ;;
    modprobe)
        read -r version _ <"$state/modules/$1" || exit 1
        mkdir -p "/dev/shm/$1" && echo "$version" >"/dev/shm/$1/version"
        ;;
    nvidia-smi)
        [ -d /dev/shm/nvidia ] || exit
        if [ "$1" = --list-gpus ]; then
            printf 'GPU %s: Stand-in\n' 0 1
        else
            printf '    Fabric\n        State                 : %s\n' "$(cat $state/nvlink 2>/dev/null || echo N/A)"
        fi
        ;;
    systemctl)
        [ -e "$state/packages/$3" ] || exit 0
        case $1 in
            show) printf 'LoadState=loaded\n%s\n' "$(cat "/dev/shm/$3" 2>/dev/null)" ;;
            start) echo ActiveState=active >"/dev/shm/$3" && echo Completed >$state/nvlink ;;
        esac
        ;;
esac
