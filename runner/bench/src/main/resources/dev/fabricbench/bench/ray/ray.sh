# shellcheck shell=sh disable=SC2034 # processes.sh, which comes first, reads $mark.
# Looks after Ray on one node. Our processes carry FABRICBENCH_RAY=launch or =kept, and only those are ever stopped.
# Usage: ray.sh vacant | unprobed | detach COMMAND... | describe | expect PATH SETTINGS
#        ray.sh stop workers|raylet|helpers launch|kept GRACE

refuse() {
    echo "$*" >&2
    exit 1
}

daemons() {
    cat /proc/[0-9]*/stat 2>/dev/null | awk -v names="$1" '$2 ~ "^\\((" names ")\\)$" && $3 != "Z" { print $1 }'
}

# Prints one of our own variables of a process. The others include credentials, which must stay on the node.
recorded() {
    { tr '\0' '\n' <"/proc/$1/environ"; } 2>/dev/null | sed -n "s/^FABRICBENCH_$2=//p"
}

kept_raylet() {
    for pid in $(daemons raylet); do
        [ "$(recorded "$pid" RAY)" != kept ] || echo "$pid"
    done | head -n 1
}

vacant() {
    for pid in $(daemons 'raylet|gcs_server'); do
        case $(recorded "$pid" RAY) in
            kept) refuse "Ray is kept up here on $(recorded "$pid" RAY_PATH). Use it with -e ray=query, or end it with -e ray=stop." ;;
            launch) refuse "The Ray of another run is up here (process $pid). Wait for that run." ;;
            *) refuse "A Ray that is not ours runs here (process $pid). Ask its owner to stop it." ;;
        esac
    done
}

# Without this file, a head asks three clouds' metadata services where it is, even with usage statistics off.
unprobed() {
    [ -e "$HOME/ray_bootstrap_config.yaml" ] || echo '{}' >"$HOME/ray_bootstrap_config.yaml"
}

detach() {
    log=$(mktemp) || exit
    setsid --wait "$@" >"$log" 2>&1 </dev/null
    status=$?
    cat "$log"
    rm -f "$log"
    exit $status
}

expired() {
    [ -n "$1" ] && [ "$(date -d "$1" +%s)" -le "$(date +%s)" ]
}

describe() {
    raylet=$(kept_raylet)
    [ -n "$raylet" ] || return 0
    expires=$(recorded "$raylet" CREDENTIALS_EXPIRE)
    printf 'path=%s\nexpires=%s\n' "$(recorded "$raylet" RAY_PATH)" "$expires"
    if expired "$expires"; then echo expired=; fi
}

expect() {
    raylet=$(kept_raylet)
    [ -n "$raylet" ] || refuse "No Ray is kept up here. Start one with -e ray=start."
    again="Run with -e ray=stop, then with -e ray=start."
    path=$(recorded "$raylet" RAY_PATH)
    expires=$(recorded "$raylet" CREDENTIALS_EXPIRE)
    [ "$path" = "$1" ] || refuse "Ray was started on $path, and its workers cannot change to $1. $again"
    [ "$(recorded "$raylet" RAY_SETTINGS)" = "$2" ] ||
        refuse "Ray was started with other settings, GPUs or credentials, which its workers keep. $again"
    ! expired "$expires" || refuse "The credentials of Ray's workers expired at $expires. $again"
}

stage_of() {
    case $(cat "/proc/$1/comm" 2>/dev/null) in
        ray::DashboardA* | ray::RuntimeEnv*) echo helpers ;; # A raylet that loses one of these kills its workers.
        ray::*) echo workers ;;
        raylet) echo raylet ;;
        gcs_server) echo gcs ;;
        *) echo helpers ;;
    esac
}

# Ends the processes in $left with their descendants. Fails if that took KILL.
end() {
    left=$(members "$left")
    signal TERM
    signal CONT
    await_end "$1"
    [ -n "$left" ] || return 0
    signal KILL
    await_end 5
    return 1
}

# 'ray stop' would kill by name, down to anything with "monitor.py" in its command line.
stop() {
    mark=FABRICBENCH_RAY=$2
    left=$(for member in $(members ""); do
        [ "$(stage_of "${member%:*}")" != "$1" ] || printf '%s ' "$member"
    done)
    mark=FABRICBENCH_RAY=none
    end "$3"
    ended=$?
    # Only workers hold GPU memory, and a raylet takes any that are new with it.
    [ "$1" = helpers ] || exit $((ended == 0 ? 0 : 137))
    # The GCS goes last, since Ray's monitor would keep trying to tell it of its own end.
    mark=FABRICBENCH_RAY=$2
    end "$3" || true
}

"$@"
