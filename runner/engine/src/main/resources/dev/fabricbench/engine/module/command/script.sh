#!/bin/sh
# Saves standard input as a script named $1, of $2 bytes, and runs it in the folder $3.
# The interpreter $4 and the arguments $5 are shell text, as in Ansible.
# shellcheck disable=SC2154 # make_scratch sets "scratch".
make_scratch
script=$scratch/$1
cat >"$script" && chmod 700 "$script" || exit
[ "$(wc -c <"$script")" -eq "$2" ] || fail "the transfer of the script was cut short"
[ -z "$3" ] || cd -- "$3" || exit
/bin/sh -c "$4 \"\$0\" $5" "$script" </dev/null
