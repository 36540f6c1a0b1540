# any_errors_fatal on a block covers an include that cannot be loaded, and the always still runs.
- hosts: all
  gather_facts: false
  tasks:
    - any_errors_fatal: true
      block:
        - include_tasks: "{{ inventory_hostname }}.yaml"
      always:
        - shell: echo always >> {{ out }}/{{ inventory_hostname }}.log
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
