#!/bin/sh
# Notes a forced stop, or lists the signs of leaked GPU registrations since boot. Usage: leaks.sh note|list HOST
note=$HOME/.local/state/fabricbench/forced-stop.$(cat /proc/sys/kernel/random/boot_id)

if [ "$1" = note ]; then
    mkdir -p "${note%/*}" && date -u +%FT%TZ >"$note"
    exit
fi

[ ! -e "$note" ] || echo "a GPU launch on $2 needed KILL at $(cat "$note")"
# Ubuntu keeps dmesg from users, and shows the journal to its first one.
errors=$({ dmesg || journalctl -k -q --no-pager; } 2>/dev/null | grep -c 'DEREG_MR.*err')
[ "$errors" = 0 ] || echo "the kernel log of $2 has DEREG_MR errors ($errors)"
