#!/bin/sh
# Turns this shell into one of user $1. $2 is -S to take a password from standard input, or -n.
# On stderr the token $3 is followed by P when sudo asks for the password, and by R when ready.
if [ "$(id -un 2>/dev/null)" = "$1" ]; then
    echo "$3R" >&2
else
    # shellcheck disable=SC2016
    exec sudo -H "$2" -p "$3P" -u "$1" -- /bin/sh -c 'echo "$0R" >&2; exec /bin/sh' "$3"
fi
