# vars_from may not leave the role, and no rescue covers that.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - include_role: {name: r, vars_from: ../../../v.yaml}
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
    - shell: echo end >> {{ out }}/{{ inventory_hostname }}.log
