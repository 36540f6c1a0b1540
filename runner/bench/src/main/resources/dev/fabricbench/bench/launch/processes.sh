#!/bin/sh
# Finds and signals the processes whose environment holds $mark. $left lists those to signal or wait for.
mark='' left=''

# Prints live processes as PID:START, which stays unique when a PID is reused. They are those that
# carry the mark or were found before ($1), the MPI daemons that started them, and the descendants of both.
members() {
    marked=$(grep -lF -e "$mark" /proc/[0-9]*/environ 2>/dev/null | tr -c '0-9' ' ')
    [ -n "$marked$1" ] || return 0
    cat /proc/[0-9]*/stat 2>/dev/null | awk -v marked=" $marked " -v known=" $1 " '
        {
            pid = $1
            daemon[pid] = $2 ~ /^\((orted|prted|hydra_[a-z_]*)\)$/
            sub(/.*\) /, "")
            if ($1 == "Z") next
            parent[pid] = $2
            id[pid] = pid ":" $20
            if (index(marked, " " pid " ") || index(known, " " id[pid] " ")) ours[pid] = 1
        }
        END {
            do {
                grown = 0
                for (pid in id) {
                    up = parent[pid]
                    if (pid in ours && up in id && daemon[up] && !(up in ours)) ours[up] = grown = 1
                    if (up in ours && !(pid in ours)) ours[pid] = grown = 1
                }
            } while (grown)
            for (pid in ours) printf "%s ", id[pid]
        }'
}

signal() {
    for member in $left; do kill -s "$1" "${member%:*}" 2>/dev/null; done
}

await_end() {
    patience=$(($(date +%s) + $1))
    while left=$(members "$left") && [ -n "$left" ] && [ "$(date +%s)" -le "$patience" ]; do sleep 0.1; done
}
