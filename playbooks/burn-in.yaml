# Does the cluster stay good under load? Checks the nodes, then keeps every adapter busy in changing pairs, and names the
# nodes that are slow at times, lose their link or decline. docs/reference/sweeps.md lists the variables.

- name: Find the nodes that answer
  hosts: nodes
  gather_facts: false
  tags: always
  tasks:
    - ansible.builtin.import_tasks: tasks/find-gpus.yaml

- import_playbook: setup.yaml
  vars:
    needs: "{{ ['conda' if sweep_tool | default('ucx_perftest') == 'ucx_perftest' else sweep_tool | replace('-', '_')] }}"
    install_may_fail: true

- name: Burn-in
  hosts: nodes
  gather_facts: false
  vars:
    duration: 30m
  vars_files: vars/sweep.yaml
  tasks:
    - name: Doctor
      tags: doctor
      fabricbench.doctor:

    - tags: sweep
      block:
        - ansible.builtin.import_tasks: tasks/check-ucx-cuda.yaml
        - ansible.builtin.import_tasks: tasks/fit-to-lab.yaml

        - name: Burn-in
          fabricbench.benchmark:
            tool: "{{ sweep_tool | default('ucx_perftest') }}"
            args: "{{ sweep_args }}"
            duration: "{{ duration }}"
            paths: "{{ paths | default('fastest') }}"
            concurrent_pairs: "{{ concurrent_pairs | default(omit) }}"
            tolerance: "{{ tolerance | default(omit) }}"
            timeout: "{{ timeout | default(60 * launch_length | int) }}"
            seed: "{{ seed | default(omit) }}"
            expect: "{{ expect | default(omit) }}"
