# shellcheck shell=sh
# Guards one launch on one node, and starts the node's command if it has one. It follows processes.sh.
# Usage: watchdog.sh LAUNCH DEADLINE SILENCE GRACE [COMMAND...]     (times in whole seconds)
#
# Standard input carries the runner's heartbeat. When it ends, falls silent, or the deadline passes, the launch's
# processes are stopped. Standard output is the command's output; standard error carries events for the runner.
mark=FABRICBENCH_LAUNCH=$1 deadline=$2 silence=$3 grace=$4
shift 4

event() { echo "fabricbench-event $*" >&2; }

report() {
    for member in $left; do event "$1" "${member%:*}" "$(cat "/proc/${member%:*}/comm" 2>/dev/null)"; done
}

stop() {
    # A process that is between fork and exec has no mark yet.
    if [ -n "$job" ] && kill -0 "$job" 2>/dev/null; then sleep 0.1; fi
    left=$(members "")
    [ -n "$left" ] || return 0
    signal TERM
    signal CONT
    await_end "$grace"
    [ -n "$left" ] || return 0
    report killed
    signal KILL
    await_end 5
    report survived
}

watch() {
    end=$(($(date +%s) + deadline))
    while remaining=$((end - $(date +%s))) && [ "$remaining" -ge 0 ]; do
        # One read takes all beats that wait. A busy node that took them singly would fall behind, and see the end late.
        beats=$(timeout --foreground "$((remaining < silence ? remaining + 1 : silence))" dd count=1 2>/dev/null)
        case $?:$beats in
            0:?*) ;;
            124:*) [ "$remaining" -lt "$silence" ] || return 0 ;;
            *) return 0 ;;
        esac
    done
    event deadline
}

# Whatever happens to the connection, the processes must still be stopped.
trap : HUP PIPE
trap 'stop; exit 143' INT TERM

job=
if [ $# -gt 0 ]; then
    {
        env "$mark" "$@" </dev/null 2>&1
        event exit $?
    } &
    job=$!
fi
watch
stop
event stopped
