#!/bin/sh
# Reports on the path $1, or on the name $2 inside it if it is a folder. $3 says whether to follow a
# link. $4 adds "content" (at most $5 bytes), a digest such as "sha1", or nothing.
# shellcheck disable=SC2034 # "last" is read by files.sh.
path=$1 target='' access=''
if [ -n "$2" ] && [ -d "$path" ]; then path=${path%/}/$2; fi
if [ -L "$path" ]; then
    if [ "$3" = true ]; then
        path=$(readlink -f -- "$path") || path=$1
    fi
    [ ! -L "$path" ] || target=$(readlink -- "$path")
fi

nearest=$path
until exists "$nearest"; do
    case $nearest in
    ?*/*) nearest=${nearest%/*} ;;
    /*) nearest=/ ;;
    *) nearest=. && break ;;
    esac
done
if [ "$nearest" != "$path" ] && [ -d "$nearest" ] && [ ! -x "$nearest" ]; then
    fail "Permission denied in $nearest"
fi

[ ! -r "$path" ] || access=r
[ ! -w "$path" ] || access=${access}w
[ ! -x "$path" ] || access=${access}x
[ ! -e "$path" ] || access=${access}e

printf '%s\0' "$path" "$target" "$access" "$nearest"
umask
# A file that has appeared since the search above is left for the next inspection.
[ "$nearest" = "$path" ] || exit 0
if [ -z "$4" ] || [ ! -f "$path" ] || [ ! -r "$path" ]; then last='exec'; fi
describe -- "$path" || exit
[ -z "$last" ] || exit 0
if [ "$4" = content ]; then exec head -c "$5" <"$path"; fi
digest "$4" <"$path"
