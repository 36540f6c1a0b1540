#!/bin/sh
# Runs a command in a folder, and then prints what it has written to each file, under a heading.
# Usage: run.sh FOLDER [FILE...] -- COMMAND...
# No file is changed. One that the command left alone is not printed, so an earlier launch's figure never counts.
folder=$1
shift
case $folder in \~ | \~/*) folder=$HOME${folder#?} ;; esac
cd -- "$folder" || exit

resolve() { case $1 in \~/*) file=$HOME${1#?} ;; *) file=$1 ;; esac }
describe() { [ -f "$file" ] && echo "$(cksum <"$file") $(stat -L -c '%i %z' -- "$file")"; }

noted=
while [ "$1" != -- ]; do
    resolve "$1"
    noted="$noted$1
$(describe)
"
    shift
done
shift
[ -n "$noted" ] || exec "$@"
"$@" || exit

printf %s "$noted" | while IFS= read -r name && read -r sum size changed; do
    resolve "$name"
    now=$(describe) || continue
    [ "$now" != "$sum $size $changed" ] || continue
    # Some programs, such as hpcc, append to what is there.
    skip=0
    if [ -n "$size" ] && [ "$(wc -c <"$file")" -gt "$size" ] && [ "$(head -c "$size" <"$file" | cksum)" = "$sum $size" ] &&
        [ -z "$(head -c "$size" <"$file" | tail -c 1)" ]; then
        skip=$size
    fi
    if [ $(($(wc -c <"$file") - skip)) -gt 4000000 ]; then
        printf '\n==> fabricbench, too large: %s <==\n' "$name"
    else
        printf '\n==> fabricbench, written to: %s <==\n' "$name"
        tail -c "+$((skip + 1))" <"$file"
    fi
done
