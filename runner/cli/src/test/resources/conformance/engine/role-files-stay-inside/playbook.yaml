# vars_from may not leave the role either.
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-before"}
    - include_role: {name: tuning, vars_from: ../../../stray.yaml}
