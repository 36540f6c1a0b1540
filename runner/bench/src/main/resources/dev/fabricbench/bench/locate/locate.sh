#!/bin/sh
# Finds a benchmark program, the mpirun that belongs to it if it needs one, and the environment they run in.
# Usage: locate.sh ROOT PROGRAM NEEDS_MPI MPI_HOME MPI_MODULE CONDA_ENV OWN_BUILD FOLDERS LIBRARIES
# FOLDERS and LIBRARIES are lists of globs, as Program.java explains. All but PROGRAM and OWN_BUILD may be empty.
# Prints KEY=VALUE lines. ROOT stands before the places where images keep MPI.
# shellcheck disable=SC2317 # The use_* functions are called through try.
root=$1 program=$2 needs_mpi=$3 mpi_home=$4 mpi_module=$5 conda_env=$6 build=$1$7 folders=$8 libraries=$9
case $program in \~/*) program=$HOME/${program#??} ;; esac
case $mpi_home in \~/*) mpi_home=$HOME/${mpi_home#??} ;; esac
case $conda_env in \~/*) conda_env=$HOME/${conda_env#??} ;; esac
inherited=$(env)

prepend_libraries() { export LD_LIBRARY_PATH="$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"; }

# Each use_* function sets up one candidate. $home is the only place where its mpirun may be.
use_path() {
    home=
    # A program that lies inside an MPI installation was built for it.
    folder=$(command -v "$program") || return 0
    while folder=${folder%/*} && [ "${folder#/}" != "$folder" ] && [ "$folder" != /usr ]; do
        if [ -x "$folder/bin/mpirun" ]; then
            use_home "$folder"
            return
        fi
    done
}

use_home() {
    [ -d "$1" ] || return
    home=$1
    export PATH="$home/bin:$PATH"
    case $home in */hpcx*/ompi)
        export OPAL_PREFIX="$home" PATH="$PATH:${home%/*}/ucx/bin"
        for part in ompi ucx ucc hcoll sharp; do prepend_libraries "${home%/*}/$part/lib"; done
        ;;
    esac
}

use_module() {
    home=
    # 'module' is a function of the login shell, whose greetings must not be mistaken for variables.
    variables=$(bash -lc 'module load "$0" && module list 2>&1 | grep -qF "$0" && sh -c "export -p" >&3' "$1" \
        3>&1 >/dev/null 2>&1 </dev/null) || return
    eval "$variables"
}

use_conda() {
    case $1 in
        /*) prefix=$1 ;;
        *)
            for prefix in "$HOME"/miniforge3/envs/"$1" "$HOME"/*conda*/envs/"$1" "$HOME"/*mamba*/envs/"$1" \
                "$HOME/.conda/envs/$1" "$root"/opt/*/envs/"$1"; do
                [ ! -d "$prefix" ] || break
            done
            ;;
    esac
    use_home "$prefix" || return
    export CONDA_PREFIX="$prefix"
    [ -z "$needs_mpi" ] || [ -z "$mpi_home" ] || [ -x "$home/bin/mpirun" ] || use_home "$mpi_home"
}

use_own_environment() {
    [ -x "$1/bin/$program" ] && use_conda "$1"
}

prepare_intel_mpi() {
    export I_MPI_ROOT="$1"
    for folder in "$1/lib" "$1/lib/release" "$1/libfabric/lib" "$1/opt/mpi/libfabric/lib"; do
        [ ! -d "$folder" ] || prepend_libraries "$folder"
        for providers in "$folder" "$folder/prov"; do
            [ ! -e "$providers/libtcp-fi.so" ] || export FI_PROVIDER_PATH="$providers"
        done
    done
    # Older releases have no EFA provider of their own.
    if [ -d "$root/opt/amazon/efa" ] && [ ! -e "$FI_PROVIDER_PATH/libefa-fi.so" ]; then
        export I_MPI_OFI_LIBRARY_INTERNAL=0
        unset FI_PROVIDER_PATH
        prepend_libraries "$root/opt/amazon/efa/lib:$root/opt/amazon/efa/lib64"
    fi
}

is_program() { found=$1 && [ -f "$found" ] && [ -x "$found" ]; }

# For a name that the shell has built in, such as echo, command -v gives no file.
is_on_path() {
    case $(command -v "$program") in
        "$program") is_program "/usr/bin/$program" || is_program "/bin/$program" ;;
        *) is_program "$(command -v "$program")" ;;
    esac
}

# Looks below a base, in those of the tool's folders that are absolute (/) or those that are not (no second argument).
find_in_folders() {
    while read -r glob; do
        case $glob in "$2"[!/]*) ;; *) continue ;; esac
        for folder in "$1"/${glob#/}; do
            ! is_program "$folder/${program##*/}" || return 0
        done
    done <<LIST
$(echo "$folders" | tr ' ' '\n')
LIST
    return 1
}

find_program() {
    case $program in
        # The folder of a suite may be the top of its installation.
        */*) is_program "$program" || is_program "${program%/*}/bin/${program##*/}" || find_in_folders "${program%/*}" ;;
        *)
            is_program "$1/bin/$program" || find_in_folders "$1" || is_program "$build/bin/$program" ||
                is_on_path || find_in_folders "$root" /
            ;;
    esac
}

# Open MPI drops a TCP component that is given both a list to include and one to exclude, wherever each was set.
show_exclusions() {
    {
        env
        cat "$HOME/.openmpi/mca-params.conf" "$HOME/.prte/mca-params.conf" "$home"/etc/*-mca-params.conf
        case $home in "$root" | "$root/usr") cat "$root"/etc/openmpi*/*-mca-params.conf ;; esac
    } 2>/dev/null | sed -n -E 's/^[[:space:]]*((OMPI|PRTE)_MCA_)?(btl|oob)_tcp_if_exclude[[:space:]]*=.*/excludes\/\3=/p'
}

# Exits the script if the candidate is complete. Otherwise tells how far it got, for the error message.
try() {
    (
        "$@" || exit
        if [ -n "$needs_mpi" ]; then
            mpirun=${home:+$home/bin/mpirun}
            mpirun=${mpirun:-$(command -v mpirun)}
            [ -x "$mpirun" ] || exit
            home=${mpirun%/*/mpirun}
            echo "seen=$mpirun"
        fi
        find_program "${home:-/nonexistent}" || exit
        if [ -n "$needs_mpi" ]; then
            version=$("$mpirun" --version 2>&1 </dev/null | head -n 1)
            case $version in Intel*) prepare_intel_mpi "$home" ;; esac
            printf 'mpirun=%s\nversion=%s\n' "$mpirun" "$version"
            show_exclusions
        fi
        echo "program=$found"
        for name in PATH LD_LIBRARY_PATH CONDA_PREFIX OPAL_PREFIX PMIX_INSTALL_PREFIX I_MPI_ROOT \
            I_MPI_OFI_LIBRARY_INTERNAL FI_PROVIDER_PATH; do
            value=$(printenv "$name") || continue
            printf '%s\n' "$inherited" | grep -qxF -e "$name=$value" || printf 'environment/%s=%s\n' "$name" "$value"
        done
    ) && exit 0
}

# A build of the set-up roles runs only under the MPI that it was made for. It has a link to that, unless it is EFA's.
use_own_build() {
    if built_for=$(readlink "$build/mpi"); then
        [ "${mpi_home:-$built_for}" = "$built_for" ] || return
    else
        [ -z "$mpi_home" ] && built_for=$root/opt/amazon/openmpi || return
    fi
    program=$build/${program#"$build"/}
    use_home "$built_for"
}

while read -r glob; do
    for folder in "$root"$glob; do
        [ -z "$glob" ] || [ ! -d "$folder" ] || prepend_libraries "$folder"
    done
done <<LIST
$(echo "$libraries" | tr ' ' '\n')
LIST

[ -z "$needs_mpi" ] || [ -n "$mpi_module" ] || [ ! -d "$build" ] || try use_own_build
if [ -n "$conda_env" ]; then
    try use_conda "$conda_env"
elif [ -n "$mpi_module" ]; then
    try use_module "$mpi_module"
elif [ -n "$mpi_home" ] && [ -n "$needs_mpi" ]; then
    try use_home "$mpi_home"
else
    # The environments that the set-up roles make have a newer UCX than the system's.
    for environment in cudf-polars ucx; do try use_own_environment "$HOME/miniforge3/envs/$environment"; done
    try use_path
    if [ -d "$root/usr/share/Modules" ] || [ -d "$root/usr/share/modules" ]; then
        for module in mpi/hpcx mpi/impi-2021 mpi/openmpi; do try use_module "$module"; done
    fi
    for candidate in "$root"/usr/mpi/gcc/openmpi-* "$root"/opt/hpcx*/ompi "$root"/opt/amazon/openmpi \
        "$root"/opt/amazon/openmpi5 "$root"/opt/intel/oneapi/mpi/latest "$root"/opt/openmpi-* "$root"/usr/lib64/openmpi; do
        try use_home "$candidate"
    done
fi
exit 0
