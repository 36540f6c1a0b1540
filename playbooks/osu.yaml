# The OSU micro-benchmarks on every path: bandwidth and latency between two nodes, and Allreduce on all.
# docs/reference/tools.md lists the variables. With -e args=..., that one test runs in place of the playbook's own.

- import_playbook: setup.yaml
  vars:
    needs: [osu]

- name: OSU micro-benchmarks
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    bandwidth_args: "osu_bw -m {{ '262144:524288 -i 2 -x 1 -W 8' if in_lab else '65536:4194304' }}"
    latency_args: "osu_latency -m {{ '2048:4096 -i 100 -x 10' if in_lab else '1:4096' }}"
    allreduce_args: "osu_allreduce -m {{ '65536:262144 -i 5 -x 1' if in_lab else '4:1048576' }}"
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: "{{ 'OSU' if args is defined else 'OSU bandwidth' }}"
      tags: bandwidth
      fabricbench.benchmark: &step
        tool: osu
        args: "{{ args | default(bandwidth_args) }}"
        ranks_per_node: "{{ ranks_per_node | default(1) if args is defined else 1 }}"
        paths: "{{ paths | default(omit) }}"
        pairs: "{{ pairs | default(omit) }}"
        launches: "{{ launches | default(omit if pairs is defined else default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"

    - name: OSU latency
      tags: latency
      when: args is not defined
      fabricbench.benchmark:
        <<: *step
        args: "{{ latency_args }}"
        expect: "{{ latency_expect | default(omit) }}"

    - name: OSU Allreduce
      tags: allreduce
      when: args is not defined
      fabricbench.benchmark:
        <<: *step
        args: "{{ allreduce_args }}"
        ranks_per_node: "{{ ranks_per_node | default(1) }}"
        expect: "{{ allreduce_expect | default(omit) }}"
