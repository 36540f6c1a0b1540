#!/bin/sh
# Replaces the file $1 with the $2 bytes of standard input, in one step or not at all.
set -e
partial=$(dirname -- "$1")/.fabricbench-upload-$$
[ ! -d "$1" ] || { echo "$1 is a directory" >&2 && exit 1; }
trap 'rm -f -- "$partial"' EXIT
trap 'exit 1' HUP INT TERM PIPE
umask 077
set -C
cat >"$partial"
# A dropped connection looks like the end of the input.
[ "$(wc -c <"$partial")" -eq "$2" ] || { echo "the transfer was cut short" >&2 && exit 1; }
mv -f -- "$partial" "$1"
