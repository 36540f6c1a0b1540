#!/bin/sh
# Makes a private folder, inside $1 if that is given, and prints its path and a NUL. The folder goes when standard
# input ends, as it also does when the runner dies.
# shellcheck disable=SC2154 # make_scratch sets "scratch".
if [ -n "$1" ]; then
    [ -w "$1" ] || fail "cannot write in $1"
    TMPDIR=$1
fi
make_scratch
printf '%s\0' "$scratch"
read -r _
# A task that lost its runner is being stopped at the same time, and may still add a file.
rm -rf -- "$scratch" 2>/dev/null || sleep 6
