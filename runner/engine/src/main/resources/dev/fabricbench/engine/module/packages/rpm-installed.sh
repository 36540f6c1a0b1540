#!/bin/sh
# Prints the program that manages packages, then those arguments that an installed package satisfies.
# $1 is rpm's option for the root, and $2 says whether providing a name is enough.
root=$1 provides=$2
shift 2
if command -v dnf >/dev/null; then echo dnf; else echo yum; fi
command -v rpm >/dev/null || fail "rpm is not installed"
for name; do
    if rpm "$root" --quiet -q -- "$name" || { [ "$provides" = true ] && rpm "$root" --quiet -q --whatprovides -- "$name"; }; then
        printf '%s\n' "$name"
    fi
done
