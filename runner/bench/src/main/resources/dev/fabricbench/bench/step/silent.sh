#!/bin/sh
# Prints those of the given addresses that give no answer at all on sshd's port. A refusal is an answer.
# A POSIX shell has no sockets of its own, so without bash it prints nothing.
command -v bash >/dev/null || exit 0
for address; do
    {
        # shellcheck disable=SC2016 # bash expands its own argument.
        complaint=$(LC_ALL=C timeout 3 bash -c ': <>"/dev/tcp/$0/22"' "$address" 2>&1)
        case $?:$complaint in 124:* | *"No route to host"* | *"is unreachable"*) echo "$address" ;; esac
    } &
done
wait
