# An included role whose tasks are no list ends the run.
- hosts: all
  gather_facts: false
  tasks:
    - include_role: {name: r}
      when: inventory_hostname == 'n1'
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
