# A rescue under any_errors_fatal, in the first of two batches.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  serial: 2
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
