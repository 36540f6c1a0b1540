#!/bin/sh
# Runs a command that can read the node of each rank from /dev/fd/3, one a line.
# Usage: with-rank-file.sh RANKS_PER_NODE NODE,NODE... COMMAND...
nodes=$(printf '%s\n' "$2" | tr , '\n' | awk -v ranks="$1" '{ for (rank = 0; rank < ranks; rank++) print }')
shift 2
exec "$@" 3<<END
$nodes
END
