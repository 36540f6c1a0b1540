#!/bin/sh
# Prints something if the folder $1 lacks any of what unzip makes of the other arguments.
# shellcheck disable=SC2154 # make_scratch sets "scratch".
folder=$1
shift
make_scratch
unzip -q -d "$scratch" "$@" >&2 </dev/null || exit

compare() {
    for entry in "$1"/* "$1"/.[!.]* "$1"/..?*; do
        other=$folder/${entry#"$scratch"/}
        if [ -L "$entry" ]; then
            [ "$(readlink -- "$entry")" = "$(readlink -- "$other")" ] || return
        elif [ -d "$entry" ]; then
            [ -d "$other" ] && compare "$entry" || return
        elif [ -e "$entry" ]; then
            [ -f "$other" ] && [ "$(cksum <"$entry")" = "$(cksum <"$other")" ] || return
        fi
    done
}

compare "$scratch" || echo differs
