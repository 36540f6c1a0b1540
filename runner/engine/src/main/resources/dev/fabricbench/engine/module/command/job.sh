#!/bin/sh
# Manages the background job $2, whose files are in a folder of that name. $1 is the action.
# shellcheck disable=SC2016 # The inner shells expand their own arguments.
action=$1 job=$HOME/.ansible_async/$2
shift 2
[ "$action" = start ] || [ "$action" = record ] || [ -d "$job" ] || exit 3

# Makes the folder, with the note $1 for whoever reads the outcome.
create() (
    umask 077
    mkdir -p -- "$job" && printf %s "$1" >"$job/note" && cat >"$job/stdin"
)

case $action in
record)
    create "$1" && : >"$job/end"
    ;;
start)
    create "$1" || exit
    [ -z "$3" ] || cd -P -- "$3" || exit
    limit=$2
    shift 3
    date +%s >"$job/start"
    # timeout signals its whole process group, so the job's children end with it.
    detach='nohup'
    ! command -v setsid >/dev/null || detach='setsid'
    $detach sh -c 'job=$1 limit=$2; shift 2
        timeout -k 5 "$limit" sh -c '\''(exec "$@"); echo $? >"$0/rc"'\'' "$job" "$@" <"$job/stdin" &
        echo $! >"$job/pid"; wait; date +%s >"$job/ending"; mv -- "$job/ending" "$job/end"' \
        sh "$job" "$limit" "$@" </dev/null >"$job/stdout" 2>"$job/stderr" &
    ;;
status)
    [ -e "$job/end" ] || exit 4
    for part in note start end rc; do
        cat -- "$job/$part" 2>/dev/null
        printf '\0'
    done
    ;;
output)
    cat -- "$job/stdout" && cat -- "$job/stderr" >&2
    ;;
stop)
    [ -e "$job/end" ] || kill "$(cat -- "$job/pid")"
    rm -rf -- "$job"
    ;;
remove)
    rm -rf -- "$job"
    ;;
esac
