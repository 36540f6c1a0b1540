# Errors that are cleared in batches of one, and under the free strategy.
- hosts: all
  gather_facts: false
  serial: 1
  tasks:
    - block:
        - fail:
          when: inventory_hostname != 'n3'
      always:
        - meta: clear_host_errors
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
- hosts: all
  gather_facts: false
  strategy: free
  tasks:
    - block:
        - fail:
      always:
        - meta: clear_host_errors
    - shell: echo free >> {{ out }}/{{ inventory_hostname }}.log
