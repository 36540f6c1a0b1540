#!/bin/sh
# Stands in for a ucx_perftest with CUDA: notes its arguments, then runs the real one from host memory.
echo "$*" >>"$HOME/records/ucx_perftest"
for word; do
    shift
    [ "$word" != cuda ] || word=host
    set -- "$@" "$word"
done
[ -z "$UCX_TLS" ] || UCX_TLS=$(echo "$UCX_TLS" | sed 's/cuda_[a-z]*,//g')
UCX_PROTO_INFO=n exec /usr/bin/ucx_perftest "$@"
