# Errors that are cleared under any_errors_fatal let every host go on.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n2'
        - shell: echo body >> {{ out }}/{{ inventory_hostname }}.log
      always:
        - meta: clear_host_errors
        - shell: echo always >> {{ out }}/{{ inventory_hostname }}.log
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo next >> {{ out }}/{{ inventory_hostname }}.log
