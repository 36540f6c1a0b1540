# A tasks_from that does not exist ends the run.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - include_role: {name: r, tasks_from: "{{ inventory_hostname }}"}
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
