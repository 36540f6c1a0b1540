# The sweep of the row "rails" of scripts/bench.
- hosts: nodes
  gather_facts: false
  tasks:
    - name: Pairs
      fabricbench.benchmark: {tool: iperf3, args: -t 1, paths: fabric-tcp, pairs: all}
