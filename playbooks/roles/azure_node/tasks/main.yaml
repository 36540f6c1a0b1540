# The driver comes before the agent, which gives up on an interface that is not there when it starts.
- ansible.builtin.import_tasks: driver.yaml
- ansible.builtin.import_tasks: agent.yaml

- name: Connect the nodes over IPoIB
  when: not ansible_check_mode # A dry run has loaded no driver, so it may find no interface.
  block:
    - ansible.builtin.import_tasks: address.yaml
    - ansible.builtin.import_tasks: rails.yaml
    - ansible.builtin.import_tasks: peers.yaml

- ansible.builtin.import_role:
    name: memlock
  tags: memlock
