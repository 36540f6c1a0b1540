#!/bin/sh
# Claims this node for the run $1 for as long as this shell lives, or renews the claim. If another run has the node,
# it prints that run's note and exits with 75. $2 is this run's note; $3 the seconds that a claim lasts unrenewed.
#
# A claim is a file for each of the run's shells, fabricbench-claim.PID.START.RUN, so users need not write to each
# other's files. The driver removes it. A node on which it cannot be written is used without a claim.
# shellcheck disable=SC2154 # The driver sets fb_claims.
run=$1 note=$2 lease=$3

# Sets "start" to the time at which a process started, which tells it from a later one with the same id.
find_start() {
    stat=
    read -r stat <"/proc/$1/stat"
    # shellcheck disable=SC2086 # The fields are split on purpose.
    set -- ${stat##*) }
    start=${20:-0}
    [ "$1" != Z ] || start=ended
} 2>/dev/null

is_alive() {
    if [ -r "/proc/$1/stat" ]; then
        find_start "$1"
        [ "$start" = "$2" ]
    else
        # /proc may hide other users' processes.
        case $(LC_ALL=C kill -0 "$1" 2>&1) in *"o such process"*) false ;; esac
    fi
}

is_renewed() {
    oldest=$(($(date +%s) - lease))
    for part in "$fb_claims"/fabricbench-claim.*."$1"; do
        [ "$(date -r "$part" +%s)" -lt "$oldest" ] || return 0
    done
    false
} 2>/dev/null

# Sets "rival" to a file of another run that has the node, and clears away what dead and cut-off runs have left.
find_rival() {
    for rival in "$fb_claims"/fabricbench-claim.[1-9]*.*.*; do
        if [ ! -f "$rival" ] || [ -L "$rival" ]; then continue; fi
        name=${rival##*/fabricbench-claim.}
        pid=${name%%.*} owner=${name##*.} started=${name#*.}
        case $pid in *[!0-9]*) continue ;; esac
        [ "$owner" != "$run" ] || continue
        if is_alive "$pid" "${started%.*}"; then
            is_renewed "$owner" && return 0
            # Its sshd has not noticed that the runner is gone, so its task would run on beside ours.
            # shellcheck disable=SC3067 # dash, bash, ksh and BusyBox all have -O.
            if [ -O "$rival" ] && [ -r "/proc/$pid/stat" ]; then fb_stop "$pid"; else continue; fi
        fi
        rm -f -- "$rival"
    done
    false
} 2>/dev/null

find_start $$
own=$fb_claims/fabricbench-claim.$$.$start.$run
umask 022
set -C
# The pauses let a run that is just ending go, and part two runs that arrived together.
for pause in 0.$(($$ % 9 + 1)) 1 2 0; do
    if ! find_rival; then
        if [ -e "$own" ]; then touch -h -- "$own"; else printf '%s\n' "$note" >"$own"; fi
        find_rival || exit 0
    fi
    rm -f -- "$own"
    sleep "$pause"
done
head -c 1000 -- "$rival"
exit 75
