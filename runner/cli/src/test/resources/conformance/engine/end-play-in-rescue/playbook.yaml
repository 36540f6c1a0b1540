# end_play in a rescue that any_errors_fatal has sent all hosts to.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
        - meta: end_play
