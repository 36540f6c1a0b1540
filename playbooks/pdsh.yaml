# The PDS-H queries of cuDF-Polars on Ray, on every path. It needs -e pdsh_data=...; docs/reference/experiments.md lists the rest.
# Each launch has a Ray of its own, unless -e ray=start|status|query|stop keeps one up between runs.

- name: Check the request
  hosts: nodes
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - name: Check the variable ray
      run_once: true
      when: ray is defined and ray not in ['start', 'status', 'query', 'stop']
      ansible.builtin.fail:
        msg: "ray must be start, status, query or stop, not '{{ ray }}'."

    - name: Check for a data set
      run_once: true
      when: pdsh_data is not defined and args is not defined and ray | default('') not in ['status', 'stop']
      ansible.builtin.fail:
        msg: Name the data set with -e pdsh_data=s3://BUCKET/PREFIX, or with a folder that every node has.

# Set-up may reboot a node, which a Ray that is up would not survive.
- import_playbook: setup.yaml
  when: ray | default('start') == 'start'
  vars:
    needs: [conda]

- name: PDS-H on Ray
  hosts: nodes
  gather_facts: false
  any_errors_fatal: true
  environment: "{{ pdsh_settings }}"
  vars:
    pdsh_queries: 9
    pdsh_iterations: 2
    pdsh_suffix: /*.parquet
    pdsh_answers: "{{ pdsh_expected | default(pdsh_data | regex_replace('/+$', '') ~ '/expected/') }}"
    pdsh_validation: --validate-{{ 'directory' if pdsh_validate is defined or pdsh_expected is defined else 'if-present' }}
    # rapidsmpf refuses a pool above 80% of the host's memory for each GPU.
    pdsh_pinned_bytes: "{{ [65536, least_host_mib | int // 2 or 65536] | min * 1048576 }}"
    # The tool's settings are for GPUs of 96 GB. Smaller ones get the same shares of their memory.
    pdsh_small_gpus:
      CUDF_POLARS__EXECUTOR__BROADCAST_LIMIT: "{{ least_gpu_mib | int * 1048576 * 15 // 100 }}"
      CUDF_POLARS__EXECUTOR__TARGET_PARTITION_SIZE: "{{ least_gpu_mib | int * 1048576 // 41 }}"
    pdsh_settings: >-
      {{ (pdsh_small_gpus if 0 < least_gpu_mib | default(0) | int < 90000 else {}) | combine(pdsh_environment | default({})) }}
    pdsh_args: >-
      {{ ([pdsh_queries] | flatten | join(',')) | quote }} --iterations {{ pdsh_iterations }}
      --path {{ pdsh_data | regex_replace('/+$', '') | quote }} --suffix {{ pdsh_suffix | quote }}
      {{ pdsh_validation ~ ' ' ~ pdsh_answers | quote if pdsh_validate | default(true) | bool else '' }}
      --pinned-memory --pinned-initial-pool-size {{ pdsh_pinned_bytes }} --explain --explain-partition-plan
      {{ extra_args | default('') }}
  tasks:
    - when: ray | default('') not in ['status', 'stop']
      ansible.builtin.import_tasks: tasks/count-gpus.yaml

    - name: The Ray that is kept up
      when: ray is defined
      fabricbench.ray:
        action: "{{ 'status' if ray == 'query' else ray }}"
        args: "{{ args | default(pdsh_args) if ray == 'start' else omit }}"
        ranks_per_node: "{{ ranks_per_node | default(fewest_gpus) | default(omit) }}"
        paths: "{{ paths | default(omit) }}"
      register: kept_ray

    - name: Require it for a query
      run_once: true
      when: ray | default('') == 'query' and not kept_ray.paths
      ansible.builtin.fail:
        msg: No Ray is kept up. Start one with -e ray=start.

    - name: PDS-H
      when: ray | default('query') == 'query'
      fabricbench.benchmark:
        tool: pdsh
        args: "{{ args | default(pdsh_args) }}"
        ranks_per_node: "{{ ranks_per_node | default(fewest_gpus) }}"
        paths: "{{ paths | default(kept_ray.paths) | default(omit) }}"
        launches: "{{ launches | default(1 if ray is defined else omit) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"
