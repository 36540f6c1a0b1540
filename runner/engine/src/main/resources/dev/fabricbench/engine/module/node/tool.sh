#!/bin/sh
# Runs a system program, whose output will be parsed.
export PATH="$PATH:/usr/local/sbin:/usr/sbin:/sbin" LC_ALL=C
command -v "$1" >/dev/null || { echo "$1 is not installed" >&2 && exit 127; }
exec "$@"
