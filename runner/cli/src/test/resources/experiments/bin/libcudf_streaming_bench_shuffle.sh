#!/bin/sh
# Stands in for the shuffle: notes what a rank was given, moves data with real UCX, and prints figures made by hand.
rank=${OMPI_COMM_WORLD_RANK:-$PMI_RANK} ranks=${OMPI_COMM_WORLD_SIZE:-$PMI_SIZE}
{
    echo "arguments=$*"
    echo "cpus=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status)"
    env
} >"$HOME/records/shuffle.$UCX_NET_DEVICES.$rank"

case ${STAND_IN:-}:$rank in
    fail:3) echo "std::bad_alloc: out_of_memory: RMM failure" && exit 1 ;;
    fail:* | hang:*) echo "stand-in hangs" && exec sleep 600 ;;
esac

exchange() { ucx_perftest -t tag_lat -s 1048576 -n 20 -w 1 "$@" >"$HOME/records/exchange"; }
case $rank in
    0) until exchange node2; do sleep 0.2; done && grep cfg "$HOME/records/exchange" ;;
    2) exchange ;;
esac

prefix="[$rank:PRINT:0:2026-08-24 15:12:43.805116391]"
figures="local throughput: 2$rank GiB/s | global throughput: $((ranks * (20 + rank))) GiB/s"
echo "$prefix elapsed: 2 s | $figures (warmup run)"
echo "$prefix means: $((900 - rank)) ms | $figures | in_parts: 20 | out_parts: 8 | nranks: $ranks"
