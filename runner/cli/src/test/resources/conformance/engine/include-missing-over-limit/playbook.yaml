# A role that cannot be loaded counts towards max_fail_percentage.
- hosts: all
  gather_facts: false
  max_fail_percentage: 10
  tasks:
    - include_role: {name: "{{ 'absent' }}"}
      when: inventory_hostname == 'n2'
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-after"}
