# Your own program on every path: -e "args='/opt/solver/bin/solve --steps 10'". Its wall time is always measured.
# -e pattern=... adds a figure from its output. docs/reference/custom.md lists the variables.

- import_playbook: setup.yaml

- name: Your own program
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    one_figure:
      metric: "{{ metric | default('figure') }}"
      pattern: "{{ pattern }}"
      unit: "{{ unit | default(none) }}"
      better: "{{ better | default(none) }}"
      take: "{{ take | default(none) }}"
      file: "{{ file | default(none) }}"
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: Your program
      fabricbench.benchmark:
        tool: custom
        args: "{{ args | default(omit) }}"
        launcher: "{{ launcher | default(omit) }}"
        figures: "{{ figures | default([one_figure] if pattern is defined else omit) }}"
        chdir: "{{ chdir | default(omit) }}"
        payload: "{{ payload | default(omit) }}"
        gpu_memory: "{{ gpu_memory | default(omit) }}"
        library: "{{ library | default(omit) }}"
        bind_to_cores: "{{ bind_to_cores | default(omit) }}"
        server_args: "{{ server_args | default(omit) }}"
        server_ready: "{{ server_ready | default(omit) }}"
        port: "{{ server_port | default(omit) }}"
        ranks_per_node: "{{ ranks_per_node | default(omit) }}"
        paths: "{{ paths | default(omit) }}"
        pairs: "{{ pairs | default(omit) }}"
        launches: "{{ launches | default(omit if pairs is defined else default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        scaling: "{{ scaling | default(omit) }}"
        expect: "{{ expect | default(omit) }}"
