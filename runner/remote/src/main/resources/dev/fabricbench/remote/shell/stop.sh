#!/bin/sh
# Stops one task's processes. They are found by ancestry, not by name or process group, which
# spares the daemons that earlier tasks started. Lists of ids are split on purpose.
# shellcheck disable=SC2046,SC2086

# Prints PID:PARENT for every live process.
fb_processes() {
    if [ -r /proc/self/stat ]; then
        cat /proc/[0-9]*/stat | LC_ALL=C sed -n 's/^\([0-9]*\) (.*) [^Z] \([0-9]*\) .*/\1:\2/p'
    else
        ps -A -o pid= -o ppid= | sed 's/^ *\([0-9]*\) *\([0-9]*\).*/\1:\2/'
    fi
}

# Prints those of the given processes that still live, and all their descendants.
fb_family() (
    table=$(fb_processes)
    wanted=" $* " found=' ' before=
    while [ "$found" != "$before" ]; do
        before=$found
        for entry in $table; do
            pid=${entry%:*}
            case $found in *" $pid "*) continue ;; esac
            case $wanted in *" $pid "*) found="$found$pid " && continue ;; esac
            case $found in *" ${entry#*:} "*) found="$found$pid " ;; esac
        done
    done
    echo $found
)

# Prints the children of $1, except $2.
fb_children() {
    fb_processes | sed -n "/^${2:-0}:/d; s/:$1\$//p"
}

# Sends TERM to the given processes and their descendants, and KILL to what is left after 5 s.
fb_stop() {
    # Frozen, they cannot fork a child between the listing and the signal.
    set -- $(fb_family "$@")
    [ $# -gt 0 ] || return 0
    kill -s STOP "$@"
    set -- $(fb_family "$@")
    kill -s TERM "$@"
    kill -s CONT "$@"
    for fb_pause in 0.05 0.15 0.3 0.5 1 1 1 1; do
        sleep $fb_pause
        set -- $(fb_family "$@")
        [ $# -gt 0 ] || return 0
    done
    kill -s KILL "$@"
}

# Stops the task that runs beside the calling subshell, once it has been forked.
fb_stop_siblings() {
    fb_self=$(exec sh -c 'echo $PPID')
    fb_parent=$(fb_processes | sed -n "s/^$fb_self://p")
    while :; do
        # An orphan's siblings would be strangers.
        case " $(fb_family $$) " in *" $fb_parent "*) ;; *) return ;; esac
        set -- $(fb_children "$fb_parent" "$fb_self")
        [ $# -eq 0 ] || break
        sleep 0.1
    done
    trap '' TERM
    fb_stop "$@"
}
