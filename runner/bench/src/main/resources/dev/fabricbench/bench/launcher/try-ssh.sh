#!/bin/sh
# Logs in to each peer without a prompt, a few at a time, and prints the errors. Usage: try-ssh.sh PEER...
# shellcheck disable=SC2016 # The inner shell expands these.
printf '%s\0' "$@" | xargs -0 -n 1 -P 16 sh -c \
    'said=$(ssh -n -o BatchMode=yes -o ConnectTimeout=10 -- "$0" true 2>&1) || { printf "%s: %s\n" "$0" "$said"; exit 1; }'
