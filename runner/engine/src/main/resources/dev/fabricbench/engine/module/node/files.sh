#!/bin/sh
# Functions for the scripts of modules. The second forms are for tasks delegated to a Mac.

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

exists() { [ -e "$1" ] || [ -L "$1" ]; }

# Prints a line about each file, for FileStatus.parse. Options of stat come first.
# With "exec" in $last it replaces the shell, which saves a fork.
describe() {
    if [ ! -d /System/Library ]; then
        ${last-} stat -c '%s:%i:%.9Y:%f:%u:%g:%U:%G:%d:%h:%.9X:%.9Z:%b:%o' "$@"
    else
        /usr/bin/stat -f '%z:%i:%Fm:%Xp:%u:%g:%Su:%Sg:%d:%l:%Fa:%Fc:%b:%k' "$@"
    fi
}

# Replaces the shell with one that prints the digest of standard input. $1 is sha1, sha256 and so on.
digest() {
    if command -v "$1sum" >/dev/null; then exec "$1sum"; fi
    exec shasum -a "${1#sha}"
}

# Sets "draft" to a template for mktemp in the folder $1. It names this node and this boot, so that what a loss of power
# has left there can be told from others' work in a shared folder, and is removed.
name_draft() {
    node='' boot=''
    { read -r node </proc/sys/kernel/hostname && read -r boot </proc/sys/kernel/random/boot_id; } 2>/dev/null
    draft=$1/.fabricbench-$node@$boot.XXXXXXXX
    for left in "$1/.fabricbench-$node@"*; do
        # shellcheck disable=SC3067 # dash, bash, ksh and BusyBox all have -O.
        case $left in *"@$boot"*) ;; *) [ ! -O "$left" ] || rm -rf -- "$left" ;; esac
    done
}

# Makes the private folder $scratch, which goes when the script ends. /tmp is often small or noexec.
make_scratch() {
    scratch=${TMPDIR:-$HOME}
    [ -w "$scratch" ] || scratch=/tmp
    name_draft "$scratch"
    scratch=$(mktemp -d "$draft") || exit
    trap 'rm -rf -- "$scratch"' EXIT
    trap 'exit 1' HUP INT TERM PIPE
}
