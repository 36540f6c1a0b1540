#!/bin/sh
# Lists the entries of folders, in batches: each name and a NUL, a NUL, a line of status for each, a NUL.
# $1 says whether to follow links. A folder that cannot be read is named on stderr.
follow=$1
shift

flush() {
    [ $# -gt 0 ] || return 0
    printf '%s\0' "$@" ''
    describe ${option:+"$option"} -- "$@" || exit
    printf '\0'
}

list() {
    folder=${1%/}
    set --
    for entry in "$folder"/* "$folder"/.[!.]* "$folder"/..?*; do
        if [ -e "$entry" ] || { [ -z "$option" ] && [ -L "$entry" ]; }; then set -- "$@" "$entry"; fi
        if [ $# -ge 200 ]; then
            flush "$@"
            set --
        fi
    done
    flush "$@"
}

option=''
[ "$follow" != true ] || option=-L
for root; do
    if [ -r "$root" ] && [ -x "$root" ]; then list "$root"; else printf '%s\0' "$root" >&2; fi
done
