# libcudf's shuffle between all GPUs, one rank on each, on every path. docs/reference/experiments.md lists the variables.

- import_playbook: setup.yaml
  vars:
    needs: [conda]

- name: Shuffle between GPUs
  hosts: nodes
  gather_facts: false
  any_errors_fatal: true
  vars:
    # A partition of 2^28 rows of one 4-byte column is 1 GiB.
    # The shuffle peaks at 1.75 times its data, in a pool of 80% of the GPU's free memory. 40% leaves a tenth spare.
    shuffle_gib: "{{ [20, [1, least_gpu_mib | int * 2 // 5 // 1024] | max] | min if least_gpu_mib | int else 20 }}"
    shuffle_warmups: 3
    shuffle_runs: 10
    shuffle_args: >-
      -C ucxx -w {{ shuffle_warmups }} -r {{ shuffle_runs }} -g -s -x -n 268435456 -p {{ shuffle_gib }} -o 8
      {{ extra_args | default('') }}
  tasks:
    - ansible.builtin.import_tasks: tasks/count-gpus.yaml

    # On other hosts the step brings the bundled binder along, and installs nothing.
    - when: binder is not defined and (fabricbench_managed | default(false) | bool or target is defined)
      block:
        - name: Make a folder for the binder
          ansible.builtin.file:
            path: ~/.local/share/fabricbench
            state: directory
          register: binder_folder

        - name: Write the binder
          ansible.builtin.template:
            src: "{{ playbook_dir }}/../templates/binder.sh.j2"
            dest: "{{ binder_folder.path }}/binder.sh"
            mode: "0755"

        - name: Use it
          ansible.builtin.set_fact:
            binder: "{{ binder_folder.path }}/binder.sh"

    - name: Shuffle
      environment: "{{ shuffle_environment | default({}) }}"
      fabricbench.benchmark:
        tool: shuffle
        args: "{{ args | default(shuffle_args) }}"
        ranks_per_node: "{{ ranks_per_node | default(fewest_gpus) }}"
        paths: "{{ paths | default(omit) }}"
        launches: "{{ launches | default(omit) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"
