# any_errors_fatal covers a role that does not exist.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - include_role: {name: "{{ inventory_hostname }}"}
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
