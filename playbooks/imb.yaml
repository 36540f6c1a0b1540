# The Intel MPI Benchmarks on every path: bandwidth and latency between two nodes, and Allreduce on all.
# docs/reference/benchmarks.md lists the variables. With -e args=..., that one benchmark runs in place of the three.

- import_playbook: setup.yaml
  vars:
    needs: [imb]

- name: Intel MPI Benchmarks
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    bandwidth_args: "pingpong -msglog {{ '22:23' if in_lab else '27:28' }}"
    latency_args: "pingpong -msglog {{ '0:8 -iter 1000' if in_lab else '0:12' }}"
    allreduce_args: "allreduce{{ ' -msglog 16:20 -iter 10' if in_lab else '' }}"
    most_ranks_per_node: "{{ [1 if in_lab else 36, slurm_cpus | default(36)] | min }}"
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: "{{ 'IMB' if args is defined else 'Large messages' }}"
      tags: bandwidth
      fabricbench.benchmark: &step
        tool: imb
        args: "{{ args | default(bandwidth_args) }}"
        ranks_per_node: "{{ ranks_per_node | default(1) if args is defined else 1 }}"
        paths: "{{ paths | default(omit) }}"
        launches: "{{ launches | default(default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"

    - name: Small messages
      tags: latency
      when: args is not defined
      fabricbench.benchmark:
        <<: *step
        args: "{{ latency_args }}"
        expect: "{{ latency_expect | default(omit) }}"

    - tags: allreduce
      when: args is not defined
      block:
        - name: Count the cores
          ansible.builtin.shell: lscpu -p=core,socket | grep -v '^#' | sort -u | wc -l
          register: cores
          changed_when: false
          check_mode: false

        - name: Allreduce
          vars:
            limits: "{{ ansible_play_hosts | map('extract', hostvars, ['cores', 'stdout']) | list + [most_ranks_per_node] }}"
          fabricbench.benchmark:
            <<: *step
            args: "{{ allreduce_args }}"
            ranks_per_node: "{{ ranks_per_node | default(limits | map('int') | min) }}"
            expect: "{{ allreduce_expect | default(omit) }}"
