#!/usr/bin/env bash
# sweep-floor.sh LAB RAILS: iperf3 for 1 s between all pairs of an even number of lab nodes, in both directions and on
# all rails at once. It logs in to each node once, and neither guards, proves nor records anything.
set -euo pipefail
lab=$1 rails=$2
nodes=$(grep -c '^Host ' "$lab/ssh_config")
ssh=(ssh -n -F "$lab/ssh_config" -o ControlMaster=auto -o ControlPersist=60 -o "ControlPath=$lab/../floor-%n")

all_succeed() { for job in "$@"; do wait "$job"; done; }

# pair SENDER RECEIVER RAIL. A lab node's address on ibR is 10.78.R.NODE.
pair() {
  local net=10.78.$3 port=$((5201 + $3))
  "${ssh[@]}" "node$2" "iperf3 -s -1 -B $net.$2 -p $port --forceflush" | {
    # Its first line says that it listens.
    read -r _
    "${ssh[@]}" "node$1" "iperf3 -c $net.$2 -B $net.$1 -p $port -J -t 1" | grep -c sum_received
    cat >/dev/null
  }
}

trap 'for node in $(seq "$nodes"); do "${ssh[@]}" -q -O exit "node$node"; done' EXIT
jobs=()
for node in $(seq "$nodes"); do
  "${ssh[@]}" "node$node" true &
  jobs+=($!)
done
all_succeed "${jobs[@]}"

# The circle method: the last node stays, and the others turn.
circle=$((nodes - 1))
for turn in $(seq 0 $((circle - 1))); do
  for direction in there back; do
    jobs=()
    for place in $(seq 0 $((nodes / 2 - 1))); do
      one=$(((turn + place) % circle + 1))
      other=$((place == 0 ? nodes : (turn - place + circle) % circle + 1))
      for rail in $(seq 0 $((rails - 1))); do
        if [ $direction = there ]; then pair $one $other "$rail"; else pair $other $one "$rail"; fi &
        jobs+=($!)
      done
    done
    all_succeed "${jobs[@]}"
  done
done
