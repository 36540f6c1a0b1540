# HPL and the other tests of HPC Challenge under Open MPI, as Debian packages it: apt install hpcc
#   java -jar runner.jar examples/custom/hpcc.yaml -i hosts.ini
# The matrix is tiny, for the lab. On real nodes set -e order=N, such that 8 * N * N bytes fill most of their memory.

- name: HPC Challenge
  hosts: nodes
  gather_facts: false
  vars:
    mpi_home: /usr # The MPI that it was built with.
    order: 600
    ranks_per_node: 1
  tasks:
    - name: Make a folder for it
      ansible.builtin.file: {path: ~/hpcc, state: directory}

    - name: Write its input
      ansible.builtin.template: {src: hpccinf.txt.j2, dest: ~/hpcc/hpccinf.txt}

    - name: HPC Challenge
      fabricbench.benchmark:
        tool: custom
        args: hpcc
        chdir: ~/hpcc
        ranks_per_node: "{{ ranks_per_node }}"
        figures:
          - {metric: hpl, file: hpccoutf.txt, pattern: '^HPL_Tflops=(\S+)', unit: Tflop/s}
          - {metric: ptrans, file: hpccoutf.txt, pattern: '^PTRANS_GBs=(\S+)', unit: GB/s}
          # hpcc exits with 0 even if a result is wrong. Then this matches nothing, which fails the launch.
          - {metric: passed, file: hpccoutf.txt, pattern: '^Success=(1)$', better: higher}
        paths: "{{ paths | default(omit) }}"
        launches: "{{ launches | default(6) }}"
