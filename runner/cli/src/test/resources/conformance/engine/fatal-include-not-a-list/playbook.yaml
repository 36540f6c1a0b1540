# any_errors_fatal covers an included file that holds no list.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - include_tasks: "{{ inventory_hostname }}.yaml"
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
