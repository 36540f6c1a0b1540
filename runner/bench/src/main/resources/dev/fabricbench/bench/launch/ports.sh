#!/bin/sh
# Tells whether this node listens on a TCP port, which is given as four hexadecimal digits.

listens() {
    for table in /proc/net/tcp /proc/net/tcp6; do
        [ -r $table ] || continue
        # The kernel lists the listening sockets first, and takes long to list the rest.
        while read -r _ address _ state _; do
            case $state:$address in
                0A:*:"$1") return 0 ;;
                0A:* | st:*) ;;
                *) break ;;
            esac
        done <$table
    done
    return 1
}
