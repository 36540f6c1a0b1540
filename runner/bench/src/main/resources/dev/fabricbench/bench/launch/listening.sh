#!/bin/sh
# Prints the TCP ports on which this node listens, in hexadecimal.
cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | awk '$4 == "0A" { sub(/.*:/, "", $2); print $2 }'
