#!/bin/sh
# Ends a shell, with its task, whose run no longer renews its claim (see claim.sh). sshd can take hours to notice that
# a client has left the network.
# shellcheck disable=SC2154 # The driver sets fb_claims.

# Starts the watch over the run $1, whose claim lasts $2 seconds. It is no child of the shell, which waits for those.
fb_start_lease() {
    fb_lease=$(fb_watch_lease "$@" & echo $!)
}

fb_end_lease() {
    [ -z "$fb_lease" ] || kill "$fb_lease"
}

# Time is counted and not read, because a new node may still step its clock.
fb_watch_lease() {
    trap 'kill $!; exit' TERM
    exec </dev/null >/dev/null 4>&- 5<&-
    quiet=0 seen=
    while kill -0 $$; do
        [ $quiet -lt "$2" ] || { fb_stop $$; break; }
        sleep 5 &
        wait
        quiet=$((quiet + 5))
        # Any shell of the run may be the one that renews. Where no claim can be read, none runs out.
        stamps=$(stat -c %Y -- "$fb_claims"/fabricbench-claim.*."$1") || quiet=0
        for stamp in $stamps; do
            case $seen in *"$stamp"*) ;; *) quiet=0 ;; esac
        done
        seen=$stamps
    done
    fb_leave
}
