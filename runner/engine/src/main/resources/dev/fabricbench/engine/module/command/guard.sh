#!/bin/sh
# Prints what stands in the way of a command, if anything. Arguments, each of which may be empty:
# its folder, a pattern of files that it creates, one of files that it removes, and its program.
[ -z "$1" ] || cd -P -- "$1" 2>/dev/null || { echo NO_FOLDER && exit; }

matches() {
    IFS=''
    for match in $1; do
        exists "$match" && return
    done
    return 1
}

if [ -n "$2" ] && matches "$2"; then
    echo CREATED
elif [ -n "$3" ] && ! matches "$3"; then
    echo REMOVED
elif [ -n "$4" ]; then
    case $4 in
    */*) if [ ! -e "$4" ]; then echo NO_PROGRAM; elif [ -d "$4" ] || [ ! -x "$4" ]; then echo NOT_EXECUTABLE; fi ;;
    *)
        IFS=:
        for folder in $PATH; do
            [ ! -x "$folder/$4" ] || exit 0
        done
        echo NO_PROGRAM
        ;;
    esac
fi
