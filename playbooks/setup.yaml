# Prepares the nodes for the benchmarks. Their playbooks begin with it; --skip-tags setup leaves it out.
# Hosts that no stack or lab of ours made are left as they are, unless -e target=azure, -e target=aws
# or, for SSH between them alone, -e cluster_ssh=true asks. docs/reference/node-setup.md lists the variables.

- name: Set up the nodes
  hosts: nodes
  gather_facts: false
  any_errors_fatal: "{{ not install_may_fail | default(false) | bool }}"
  tags: setup
  vars:
    on_cloud: "{{ target | default('') in ['azure', 'aws'] }}"
  tasks:
    - name: Note the nodes that set-up begins with
      when: install_may_fail | default(false) | bool
      run_once: true
      ansible.builtin.set_fact:
        setup_hosts: "{{ ansible_play_hosts }}"

    - when: on_cloud | bool
      tags: cloud-setup
      block:
        - name: Set up for the cloud
          ansible.builtin.include_role:
            name: "{{ target }}_node"

    - when: on_cloud | bool or (fabricbench_managed | default(false) | bool and target | default('') != 'lab')
      tags: cloud-setup
      block:
        - name: Install the benchmark if it is missing
          loop: "{{ needs | default([]) | intersect(['osu', 'nccl_tests', 'perftest', 'iperf3']) }}"
          when: not lookup('vars', item ~ '_path', default='') and not lookup('vars', item ~ '_command_prefix', default='')
          ansible.builtin.include_role:
            name: "{{ item }}"
      rescue:
        # A sweep names a node that lacks its tool, and measures the others.
        - name: Go on without the benchmark only if the playbook allows it
          when: not install_may_fail | default(false) | bool
          ansible.builtin.fail:
            msg: The benchmark could not be installed. The failed task above says why.

    - when:
        - ansible_connection | default('ssh') != 'slurm'
        - cluster_ssh | default(on_cloud | bool or fabricbench_managed | default(false)) | bool
      block:
        - name: Set up SSH between the nodes
          ansible.builtin.include_role:
            name: cluster_ssh

    # A sweep names them.
    - name: Note the nodes whose set-up failed
      when: setup_hosts is defined
      run_once: true
      ansible.builtin.set_fact:
        setup_failed_hosts: "{{ setup_hosts | reject('in', ansible_play_hosts) | list }}"
