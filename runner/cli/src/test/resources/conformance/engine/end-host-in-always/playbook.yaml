# end_host in an always does not forgive a failure.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      always:
        - meta: end_host
          when: inventory_hostname == 'n1'
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo next >> {{ out }}/{{ inventory_hostname }}.log
