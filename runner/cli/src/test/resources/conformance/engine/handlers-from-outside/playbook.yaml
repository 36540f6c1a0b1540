# handlers_from may not leave the role.
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo start >> {{ out }}/{{ inventory_hostname }}.log
    - import_role: {name: r, handlers_from: "{{ playbook_dir }}/h.yaml"}
