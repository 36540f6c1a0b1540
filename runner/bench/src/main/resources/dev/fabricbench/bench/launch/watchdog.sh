# shellcheck shell=sh
# Starts and guards the launches of one step on one node. It follows processes.sh and ports.sh.
# Usage: watchdog.sh STEP SILENCE GRACE     (times in whole seconds)
#
# Standard input carries the runner's requests, each a line that calls guard, start or stop; an empty line is a
# heartbeat. When the input ends or falls silent, or a round's deadline passes, the step's processes are stopped.
# Standard output carries events, each the byte 036, STEP and the rest of a line. Anything else there is the output
# of the one job that was started as "direct".
# shellcheck disable=SC2317 # The requests are called through eval.

step=$1 silence=$2 grace=$3
round='' remaining=0 reader=''
# shellcheck disable=SC2034 # A request spells its newlines with this.
newline='
'
tick=$(printf '\001')

event() { printf '\036%s %s\n' "$step" "$*"; }

# Usage: guard ROUND SECONDS
guard() { round=$1 remaining=$2; }

# Usage: start JOB direct|relayed PORT COMMAND...     (JOB is ROUND.LAUNCH.NUMBER; PORT is - unless it is a server's)
start() {
    job=$1 route=$2 port=$3
    shift 3
    if [ "$port" != - ] && listens "$port"; then
        event taken "$job" &
        return
    fi
    if [ "$route" = direct ]; then
        {
            run "$@"
            event exit "$job" $?
        } &
    else
        {
            run "$@"
            echo "$tick$step $?"
        } | relay &
    fi
    [ "$port" = - ] || await_port $! &
}

run() { env "FABRICBENCH_LAUNCH=$step.${job%.*}" "$@" </dev/null 2>&1; }

# Jobs share the output, and only a write of up to 4,096 bytes is sure to stay whole.
relay() {
    while IFS= read -r line; do
        text=${line%"$tick$step "*} code=${line##*"$tick$step "} kind=line
        [ "$text" = "$line" ] || kind=part
        while [ ${#text} -gt 1000 ]; do
            part=$(printf %.1000s "$text")
            event part "$job" "$part"
            text=${text#"$part"}
        done
        event "$kind" "$job" "$text"
        [ "$kind" = line ] || event exit "$job" "$code"
    done
}

await_port() {
    set -- "$1" 0.02 0.02 0.04
    while sleep "${2:-0.1}" && ! listens "$port"; do
        kill -0 "$1" 2>/dev/null || return
        set -- "$1" "${3:-0.1}" "${4:-0.1}"
    done
    event ready "$job"
}

# Usage: stop busy|idle     (busy if a job has not ended)
stop() {
    remaining=0
    # Lets the shell forget the jobs that have ended.
    jobs >/dev/null
    {
        end_processes "$step.$round." "$1"
        event stopped "$round"
    } &
}

# The events come last, because a connection that is cut may take no more output.
end_processes() {
    # shellcheck disable=SC2034 # processes.sh reads it.
    mark=FABRICBENCH_LAUNCH=$1
    # A process that is between fork and exec has no mark yet.
    [ "$2" = idle ] || sleep 0.1
    left=$(members "")
    [ -n "$left" ] || return 0
    signal TERM
    signal CONT
    await_end "$grace"
    [ -n "$left" ] || return 0
    killed=$(describe killed)
    signal KILL
    await_end 5
    printf '%s\n' "$killed"
    describe survived
}

describe() {
    for member in $left; do event "$1" "$round" "${member%:*}" "$(cat "/proc/${member%:*}/comm" 2>/dev/null)"; done
}

# A POSIX shell cannot read with a timeout, so a tick is mixed into the requests each second.
requests_and_ticks() {
    {
        trap 'kill $! 2>/dev/null; exit' TERM
        while :; do
            sleep 1 >/dev/null 2>&1 &
            wait
            echo "$tick" || exit
        done
    } &
    sh -c 'echo "reader=$$"; exec cat'
    kill $! 2>/dev/null
}

serve() {
    quiet=0 begun=
    while IFS= read -r request; do
        case $request in
            *"$tick")
                begun=$begun${request%?} quiet=$((quiet + 1))
                [ "$quiet" -le "$silence" ] || return
                if [ "$remaining" -gt 0 ] && [ $((remaining -= 1)) -eq 0 ]; then
                    event late "$round" &
                    return
                fi
                ;;
            *)
                request=$begun$request begun='' quiet=0
                eval "$request"
                ;;
        esac
    done
}

leave() {
    kill "$reader" 2>/dev/null
    if [ -n "$round" ] && [ "$1" != finished ]; then end_processes "$step." busy; fi
    exit
}

# Whatever happens to the connection, the processes must still be stopped.
trap : HUP PIPE
requests_and_ticks | {
    trap : HUP PIPE
    trap 'leave interrupted' INT TERM
    serve
    leave abandoned
}
