#!/bin/sh
# Loaded into each long-lived shell. A request defines fb_task and fb_input, then calls
# fb_direct, fb_relayed or fb_attached. fb_mark is this shell's random frame marker.
# shellcheck disable=SC2034,SC2154

# Descriptor 4 is the runner's stderr and 5 its requests; the shell's own notices go nowhere.
exec 4>&2 5<&0 2>/dev/null
# A terminal's Ctrl-C also reaches a local shell, which must live to stop its task.
trap : INT

# A shell takes its part of the run's claim with it (see claim.sh). /dev/shm is a node's own, and empty after a boot.
fb_claims=/dev/shm
[ -w $fb_claims ] || fb_claims=/tmp
fb_leave() {
    set -- "$fb_claims/fabricbench-claim.$$."*
    [ ! -e "$1" ] || rm -f -- "$@"
}
fb_lease=
trap 'fb_end_lease; fb_leave' EXIT
trap exit PIPE

# Ends the current frame of both streams with the number $1.
fb_end() {
    printf '\036%s%d;' "$fb_mark" "$1"
    printf '\036%s%d;' "$fb_mark" "$1" >&4
}

# The runner sends nothing while a task runs, so the read ends only when it hangs up or dies.
fb_watch() {
    read -r _ <&5 || fb_stop_siblings
}

# Runs the task straight on the shell's own output.
fb_direct() {
    fb_watch &
    if [ -n "$fb_input" ]; then
        printf %b "$fb_input" | (fb_task) 2>&4 4>&- 5<&-
    else
        (fb_task) </dev/null 2>&4 4>&- 5<&-
    fi
    set -- $?
    kill $!
    wait
    fb_end "$1"
}

# Copies a stream until the runner, having seen the end of the frame, sends an empty line.
fb_relay() {
    trap '' INT
    { cat <&6 & } 6<&0
    read -r _ <&5 && kill $!
    wait
}

# Runs the task on pipes of its own, so that a child it leaves behind can neither hold up the
# shell nor write into a later task's output. What slips through fills one more frame.
fb_relayed() {
    { fb_direct 4>&1 >&3 3>&- | fb_relay >&4; } 3>&1 | fb_relay
    fb_end 0
}

# Gives the task the rest of the shell's input. The first frame says that it may be sent.
fb_attached() {
    fb_end 0
    (fb_task) 2>&4 4>&- 5<&-
    fb_end $?
    exit
}
