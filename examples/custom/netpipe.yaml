# NetPIPE under Open MPI, as Debian packages it: apt install netpipe-openmpi
#   java -jar runner.jar examples/custom/netpipe.yaml -i hosts.ini

- name: NetPIPE
  hosts: nodes[0:1]
  gather_facts: false
  vars:
    mpi_home: /usr # The MPI that it was built with.
  tasks:
    - name: NetPIPE with messages of 1 MiB
      fabricbench.benchmark:
        tool: custom
        args: NPopenmpi -l 1048576 -u 1048576 -p 0 -n 5 -o /dev/null
        figures:
          # NetPIPE prints "Mbps" for units of 2^20 bits a second.
          - {metric: bandwidth, pattern: '--> +([0-9.]+) Mbps', unit: Mib/s}
        # Three trials of five round trips, with 1 MiB each way.
        payload: 30 MiB
        paths: "{{ paths | default(omit) }}"
        launches: "{{ launches | default(6) }}"
