# Is this cluster as fast as sold, and if not, which node is to blame? Checks the nodes, sweeps pairs of them on the
# fastest path, runs a collective on the nodes that are good, and gives the verdict. docs/reference/sweeps.md lists the variables.

- name: Find the nodes that answer
  hosts: nodes
  gather_facts: false
  tags: always
  tasks:
    - ansible.builtin.import_tasks: tasks/find-gpus.yaml

- import_playbook: setup.yaml
  vars:
    needs: "{{ ['imb', 'conda' if sweep_tool | default('ucx_perftest') == 'ucx_perftest' else sweep_tool | replace('-', '_')] }}"
    install_may_fail: true

- name: Acceptance
  hosts: nodes
  gather_facts: false
  vars_files: vars/sweep.yaml
  tasks:
    - name: Doctor
      tags: doctor
      fabricbench.doctor:

    - ansible.builtin.import_tasks: tasks/check-ucx-cuda.yaml
      tags: sweep

    - ansible.builtin.import_tasks: tasks/fit-to-lab.yaml
      tags: [sweep, collective]

    - name: All pairs
      tags: sweep
      fabricbench.benchmark:
        tool: "{{ sweep_tool | default('ucx_perftest') }}"
        args: "{{ sweep_args }}"
        paths: "{{ paths | default('fastest') }}"
        pairs: "{{ pairs | default('auto') }}"
        duration: "{{ duration | default(omit) }}"
        concurrent_pairs: "{{ concurrent_pairs | default(omit) }}"
        tolerance: "{{ tolerance | default(omit) }}"
        timeout: "{{ timeout | default(60 * launch_length | int) }}"
        seed: "{{ seed | default(omit) }}"
        expect: "{{ expect | default(omit) }}"
      register: sweep

- name: All good nodes together
  hosts: nodes
  gather_facts: false
  tags: collective
  vars:
    nccl_args: all_reduce_perf -b 1G -e 1G
    allreduce_args: allreduce -msglog 26:26 -iter 20
    # Ranks take longer to start and to connect the more there are.
    collective_timeout: "{{ timeout | default(120) | int + ansible_play_hosts | length // 2 }}"
  tasks:
    - name: Leave out the nodes that are not good
      when: inventory_hostname not in sweep.good_hosts | default(ansible_play_hosts)
      ansible.builtin.meta: end_host

    - name: NCCL all-reduce
      when: ansible_play_hosts | length > 1 and all_have_gpus and collective_tool | default('') != 'imb'
      fabricbench.benchmark:
        tool: nccl-tests
        args: "{{ nccl_args }}"
        if_missing: skip-step
        isolate: true
        paths: "{{ paths | default('fastest') }}"
        launches: "{{ launches | default(3) }}"
        timeout: "{{ collective_timeout }}"
        seed: "{{ seed | default(omit) }}"
        expect: "{{ allreduce_expect | default(omit) }}"
      register: nccl

    - name: Allreduce
      when: ansible_play_hosts | length > 1 and nccl is skipped
      fabricbench.benchmark:
        tool: imb
        args: "{{ allreduce_args }}"
        if_missing: skip-hosts
        isolate: true
        paths: "{{ paths | default('fastest') }}"
        launches: "{{ launches | default(3) }}"
        timeout: "{{ collective_timeout }}"
        seed: "{{ seed | default(omit) }}"
        expect: "{{ allreduce_expect | default(omit) }}"
