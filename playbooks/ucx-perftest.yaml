# ucx_perftest between the first two nodes on every path, from GPU memory if both have GPUs.
# docs/reference/benchmarks.md lists the variables. With -e args=..., that one test runs in place of the two.

- import_playbook: setup.yaml
  vars:
    needs: [conda]

- name: UCX point to point
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    gpu_checks: "{{ ansible_play_hosts[:2] | map('extract', hostvars, ['gpu_list', 'rc']) | list }}"
    memory: "{{ 'cuda' if gpu_checks == [0, 0] else 'host' }}"
    bandwidth_args: "-t tag_bw {{ '-s 1048576 -n 100 -w 5' if in_lab else '-s 104857600 -n 10' }}"
    latency_args: "-t tag_lat {{ '-s 1024 -n 500 -w 20' if in_lab else '-s 8 -n 100000' }}"
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: Look for GPUs
      tags: always
      ansible.builtin.shell: nvidia-smi -L | grep '^GPU'
      register: gpu_list
      changed_when: false
      failed_when: false
      check_mode: false

    - name: "{{ 'ucx_perftest' if args is defined else 'UCX bandwidth' }}"
      tags: bandwidth
      fabricbench.benchmark: &step
        tool: ucx_perftest
        args: "{{ args | default('-m ' ~ memory ~ ' ' ~ bandwidth_args) }}"
        paths: "{{ paths | default(omit) }}"
        launches: "{{ launches | default(default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"

    - name: UCX latency
      tags: latency
      when: args is not defined
      fabricbench.benchmark:
        <<: *step
        args: "-m {{ memory }} {{ latency_args }}"
        expect: "{{ latency_expect | default(omit) }}"
