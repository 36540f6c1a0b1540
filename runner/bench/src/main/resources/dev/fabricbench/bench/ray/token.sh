#!/bin/sh
# Hands Ray's token on through pipes and environments. Its file lasts only from the launch's checks to Ray's start.
# Usage: token.sh leave <TOKEN | take COMMAND... | borrow COMMAND...
file=$HOME/.local/state/fabricbench/ray-token.$(uname -n)
action=$1
shift

case $action in
    leave)
        umask 077
        mkdir -p "${file%/*}" && rm -f "$file" && cat >"$file"
        exit
        ;;
    take)
        token=$(cat "$file") || exit
        rm -f "$file"
        ;;
    borrow)
        # From our raylet, which also serves for a Ray that was kept up. One that has no token wants none.
        token=$(cat /proc/[0-9]*/stat 2>/dev/null | sed -n 's/ (raylet) [^Z].*//p' | while read -r pid; do
            { tr '\0' '\n' <"/proc/$pid/environ"; } 2>/dev/null | sed -n 's/^RAY_AUTH_TOKEN=//p'
        done | head -n 1)
        ;;
esac
[ -z "$token" ] || export RAY_AUTH_MODE=token RAY_AUTH_TOKEN="$token"
exec "$@"
