# Bare verbs between the first two nodes: the bandwidth and the latency of RDMA writes on one port.
# docs/reference/tools.md lists the variables. With -e args=..., that one test runs in place of the playbook's own.

- import_playbook: setup.yaml
  vars:
    needs: [perftest]

- name: perftest
  hosts: nodes
  gather_facts: false
  vars_files: vars/lab.yaml
  vars:
    bandwidth_args: ib_write_bw -s 1048576 -n 5000
    latency_args: ib_write_lat -s 8 -n 100000
  tasks:
    - ansible.builtin.import_tasks: tasks/find-lab.yaml
      tags: always

    - name: "{{ 'perftest' if args is defined else 'Verbs bandwidth' }}"
      tags: bandwidth
      fabricbench.benchmark: &step
        tool: perftest
        args: "{{ args | default(bandwidth_args) }}"
        paths: "{{ paths | default(omit) }}"
        pairs: "{{ pairs | default(omit) }}"
        launches: "{{ launches | default(omit if pairs is defined else default_launches) }}"
        timeout: "{{ timeout | default(omit) }}"
        seed: "{{ seed | default(omit) }}"
        matrix: "{{ matrix | default(omit) }}"
        expect: "{{ expect | default(omit) }}"

    - name: Verbs latency
      tags: latency
      when: args is not defined
      fabricbench.benchmark:
        <<: *step
        args: "{{ latency_args }}"
        expect: "{{ latency_expect | default(omit) }}"
