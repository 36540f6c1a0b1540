# NCCL's all-reduce on every GPU of every node, on every path.
# docs/reference/tools.md lists the variables. With -e args=..., that one test runs in place of the playbook's own.

- import_playbook: setup.yaml
  vars:
    needs: [nccl_tests]

- name: nccl-tests
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    allreduce_args: "all_reduce_perf {{ '-b 256K -e 1M -f 2 -n 3' if in_lab else '-b 1M -e 1G -f 4' }}"
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: "{{ 'nccl-tests' if args is defined else 'NCCL all-reduce' }}"
      fabricbench.benchmark:
        tool: nccl-tests
        args: "{{ args | default(allreduce_args) }}"
        ranks_per_node: "{{ ranks_per_node | default(omit) }}"
        paths: "{{ paths | default(omit) }}"
        pairs: "{{ pairs | default(omit) }}"
        launches: "{{ launches | default(omit if pairs is defined else default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"
