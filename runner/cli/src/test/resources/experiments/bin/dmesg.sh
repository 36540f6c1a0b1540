#!/bin/sh
# Stands in for dmesg, which would show the host's log.
[ ! -e "$HOME/kernel.log" ] || cat "$HOME/kernel.log"
