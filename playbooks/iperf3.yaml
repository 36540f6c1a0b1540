# iperf3 between the first two nodes on every TCP path: one stream, then several.
# docs/reference/tools.md lists the variables. With -e args=..., that one test runs in place of the playbook's own.

- import_playbook: setup.yaml
  vars:
    needs: [iperf3]

- name: iperf3
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    seconds: "{{ 1 if in_lab else 5 }}"
    streams: "{{ 2 if in_lab else 8 }}"
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: "{{ 'iperf3' if args is defined else 'One TCP stream' }}"
      tags: single
      fabricbench.benchmark: &step
        tool: iperf3
        args: "{{ args | default('-t ' ~ seconds) }}"
        paths: "{{ paths | default(omit) }}"
        pairs: "{{ pairs | default(omit) }}"
        launches: "{{ launches | default(omit if pairs is defined else default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"

    - name: Parallel TCP streams
      tags: parallel
      when: args is not defined
      fabricbench.benchmark:
        <<: *step
        args: -t {{ seconds }} -P {{ streams }}
        expect: "{{ parallel_expect | default(omit) }}"
