# any_errors_fatal also covers an include whose name cannot be rendered.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - include_tasks: "{{ {'n1': 'a.yaml'}[inventory_hostname] }}"
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
