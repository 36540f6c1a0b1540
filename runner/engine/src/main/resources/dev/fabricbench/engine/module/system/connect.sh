#!/bin/sh
# Connects to port $2 of host $1 within $3 seconds, and prints "open" if that works. With $4, a
# command that reads, it then prints what the server sends. A POSIX shell has no sockets of its own.
# shellcheck disable=SC2016 # bash expands its own arguments.
if command -v bash >/dev/null; then
    timeout "$3" bash -c 'exec 3<>"/dev/tcp/$0/$1" && echo open && exec ${2:-true} <&3' "$1" "$2" "$4" 2>/dev/null
elif command -v nc >/dev/null; then
    nc -z -w "$3" "$1" "$2" 2>/dev/null && echo open && [ -n "$4" ] && timeout "$3" nc "$1" "$2" </dev/null
else
    fail "waiting for a port needs bash or nc"
fi
exit 0
