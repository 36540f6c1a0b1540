#!/bin/sh
# Tries the ways from this node to others, all at once, and prints what happened as KEY=VALUE lines.
# Usage: reach.sh [resolve NAME | login NAME | link DEVICE ADDRESS PING_BYTES PORTS SOURCE BOUND]...
# SOURCE is this node's address on the link, if known. BOUND is "yes" to leave by DEVICE whatever the routes, as RoCE does.
PATH=$PATH:/usr/sbin:/sbin
export LC_ALL=C

has() { command -v "$1" >/dev/null; }

look_up() {
    case $1 in
        *[!0-9.]*) address=$(RES_OPTIONS='timeout:2 attempts:1' getent ahostsv4 -- "$1") ;;
        *) address=$1 ;;
    esac
    address=${address%% *}
}

resolve() {
    has getent || return
    look_up "$1"
    printf 'resolved/%s=%s\n' "$1" "$address"
}

# Prints the memlock limit that a rank started this way would have, or why the login failed.
login() {
    peer=$1
    has ssh || { printf 'login/%s=failed ssh is not installed\n' "$peer" && return; }
    # The default key exchange costs ten times as much; an ssh before 8.1 cannot be told to prefer another.
    set -- -o 'KexAlgorithms=^curve25519-sha256'
    settings=$(ssh -G "$@" -- "$peer" 2>/dev/null) || { set -- && settings=$(ssh -G -- "$peer" 2>/dev/null); }
    # ssh adds new host keys to the first of these files only.
    known=$(printf '%s\n' "$settings" | sed -n 's/^userknownhostsfile //p')
    if said=$(timeout 30 ssh -n "$@" -o BatchMode=yes -o ConnectTimeout=10 -o UpdateHostKeys=no -o ControlPath=none \
        -o "UserKnownHostsFile=/dev/null $known" -- "$peer" 'ulimit -l' 2>&1); then
        outcome=ok
    else
        outcome=failed
    fi
    printf 'login/%s=%s %s\n' "$peer" "$outcome" "${said##*
}"
}

count_unreachables() {
    while read -r protocol _ _ _ count _; do
        if [ "$protocol" = Icmp: ]; then unreachables=$count; fi
    done </proc/net/snmp
}

# Connects to a port that nothing listens on. The peer's kernel refuses at once, unless a firewall is in the way.
knock() {
    # A second try keeps a stalled process from passing for a dropped packet.
    for patience in 2 3; do
        # The clock starts inside bash, which on a busy node can take longer to start than the peer has to answer.
        # shellcheck disable=SC2016 # The inner shell expands these.
        said=$(bash -c 'exec 3< <(exec 2>&1; : <"/dev/tcp/$0/$1" && echo connected)
            read -r -t "$2" -u 3 said && echo "$said" || { kill "$!"; exit 124; }' "$1" "$2" "$patience" 2>/dev/null)
        case $?:$said in
            124:*) continue ;;
            0:connected | *refused*) answer=open ;;
            *) answer=unroutable ;;
        esac
        return
    done
    answer=silent
}

# A firewall that rejects is also reported as a refusal, but it answers by ICMP where a closed port resets.
rejects() {
    for _ in 1 2 3; do
        count_unreachables
        before=$unreachables
        knock "$1" "$2"
        count_unreachables
        [ "$unreachables" != "$before" ] || return
    done
}

try_port() {
    count_unreachables
    before=$unreachables
    knock "$2" "$3"
    count_unreachables
    if [ "$answer" = open ] && [ "$unreachables" != "$before" ] && rejects "$2" "$3"; then answer=rejected; fi
    printf 'link/%s/port/%s=%s\n' "$1" "$3" "$answer"
}

# Prints nothing where ping is missing or not permitted.
try_ping() {
    said=$(ping -n -q -c 1 -w 3 -M "do" -s "$3" ${sender:+-I "$sender"} -- "$2" 2>&1)
    case $?:$said in
        0:*) printf '%s=yes\n' "$1" ;;
        *transmitted* | *unreachable*) printf '%s=no\n' "$1" ;;
    esac
}

way_out() {
    route=$(ip -o route get "$@" 2>/dev/null) && route=${route#* dev }
    echo "${route%% *}"
}

link() {
    look_up "$2"
    [ -n "$address" ] || return
    echo "link/$1/address=$address"
    printf 'link/%s/route=%s\n' "$1" "$(way_out "$address" ${5:+from "$5"})"
    sender=$5
    [ -z "$6" ] || sender=$1
    try_ping "link/$1/ping" "$address" 16 &
    if [ "$3" -gt 0 ]; then try_ping "link/$1/full_ping" "$address" "$3" & fi
    # bash cannot choose its source, so its knock would try another way than the link.
    if [ -n "$6" ] && [ "$(way_out "$address")" != "$1" ]; then
        printf 'link/%s/routed_by_source=\n' "$1"
    elif has bash; then
        for port in $4; do try_port "$1" "$address" "$port" & done
    fi
    wait
}

started=0
while [ $# -gt 0 ]; do
    case $1 in
        resolve) resolve "$2" & shift 2 ;;
        login) login "$2" & shift 2 ;;
        link) link "$2" "$3" "$4" "$5" "$6" "$7" & shift 7 ;;
        *) exit 2 ;;
    esac
    started=$((started + 1))
    if [ $((started % 64)) = 0 ]; then wait; fi
done
wait
