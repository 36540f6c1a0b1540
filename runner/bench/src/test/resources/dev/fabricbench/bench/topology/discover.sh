#!/bin/sh
# Saves what the real ibnetdiscover prints of a simulated fabric, in each of its forms. ibsim listens on abstract
# sockets, so this needs a network namespace of its own.
# Usage: discover.sh NET_FILE, in an empty folder
set -eu
PATH=$PATH:/usr/sbin
# ibsim spins once its standard input ends.
mkfifo commands
ibsim -s "$1" <commands >ibsim.log 2>&1 &
trap 'kill $!' EXIT
exec 3>commands
until grep -q 'simulator ready' ibsim.log; do
  kill -0 $!
  sleep 0.1
done
OSM_TMP_DIR=. OSM_CACHE_DIR=. ibsim-run opensm -o -f opensm.log
ibsim-run ibnetdiscover >plain 2>&1
ibsim-run ibnetdiscover --grouping --full >grouped
ibsim-run ibnetdiscover --ports >ports
