# An encrypted value or file that no task uses.
- hosts: all
  gather_facts: false
  tasks:
    - include_vars: {dir: vars}
      ignore_errors: true
    - include_tasks: vars/secret.yaml
      when: false
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
