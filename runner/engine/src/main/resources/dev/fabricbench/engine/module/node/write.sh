#!/bin/sh
# Replaces a file in one step or not at all, and prints its status. The content is the short $text,
# the file $source, or else standard input. Arguments after the named ones are a command that must accept the new file.
# $partial is also the lock among those who edit the same version of the file: a loser exits with 75.
# If it ends with a slash it is just the folder, and the name is chosen here.
# shellcheck disable=SC2154 # name_draft sets "draft".
path=$1 partial=$2 source=$3 size=$4 version=$5 mode=$6 inherited=$7 owner=$8 backup=$9
shift 9
folder=$1 in_place=$2 text=$3
shift 3

# Succeeds unless the file has changed since it was read.
is_current() {
    case $version in
    any) ;;
    absent) ! exists "$path" ;;
    *) case $(last='exec' describe -- "$path") in "$version":*) ;; *) false ;; esac ;;
    esac
}

# cp copies an ACL only with the old mode, which may be wider than the new one. ls marks a file that has an ACL.
inherit_attributes() {
    kept=xattr
    case $(exec ls -nd -- "$path" "$partial") in ??????????+* | *"
"??????????+*) kept=xattr,mode ;; esac
    cp --attributes-only --preserve=$kept -- "$path" "$partial" 2>/dev/null
}

# shellcheck disable=SC3067 # dash, bash, ksh and BusyBox all have -O and -G.
is_own() { [ -O "$1" ] && [ -G "$1" ]; }

[ -z "$folder" ] || mkdir -p -- "$folder" || exit
case $partial in */) name_draft "${partial%/}" && partial=$(mktemp -u -- "$draft") || exit ;; esac
umask 077
set -C
if ! command exec 3>"$partial"; then
    if exists "$partial" || ! is_current; then exit 75; fi
    exit 1
fi
set +C
trap 'rm -f -- "$partial"' EXIT
trap 'exit 1' HUP INT TERM PIPE XFSZ
if [ -n "$text" ]; then printf %s "$text"; else cat -- "${source:--}"; fi >&3 || exit
exec 3>&-

# Only root can give a file away; others' edits make it their own, as in Ansible.
[ -z "$inherited" ] || { is_own "$path" && is_own "$partial"; } || chown -- "$inherited" "$partial" 2>/dev/null
[ -z "$owner" ] || chown -- "$owner" "$partial" || exit
[ -z "$inherited" ] || inherit_attributes
chmod -- "$mode" "$partial" || exit
if [ -e /sys/fs/selinux/enforce ] && [ -e "$path" ]; then chcon --reference="$path" -- "$partial" 2>/dev/null; fi

# A dropped connection looks like the end of the input.
status=$(last='exec' describe -- "$partial") || exit
[ -z "$size" ] || [ "${status%%:*}" = "$size" ] || fail "the transfer was cut short"
if [ $# -gt 0 ]; then "$@" </dev/null >&2 || { echo $? && exit 76; }; fi
is_current || exit 75

if [ -n "$backup" ] && ! cp -p -- "$path" "$backup"; then
    rm -f -- "$backup"
    exit 1
fi
# mv would put the file inside a folder that a link leads to.
if [ -L "$path" ] && [ -d "$path" ]; then rm -- "$path"; fi
if mv -f -- "$partial" "$path"; then
    trap - EXIT
    printf '%s\n' "$status"
else
    [ "$in_place" = true ] && cat -- "$partial" >"$path" && describe -- "$path"
fi
