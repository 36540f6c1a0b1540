# The sweep of the rows "rails" and "sweep" of scripts/bench. It runs iperf3, because the 128 processes of
# ucx_perftest would poll, and so measure how they share two cores.
- hosts: nodes
  gather_facts: false
  tasks:
    - name: Pairs
      fabricbench.benchmark: {tool: iperf3, args: -t 1, paths: fabric-tcp, pairs: "{{ pairs | default('auto') }}"}
