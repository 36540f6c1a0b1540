# tasks_from may name a subfolder, and may not leave the folder of tasks.
- hosts: all
  gather_facts: false
  tasks:
    - include_role: {name: r, tasks_from: sub/x}
    - include_role: {name: r, tasks_from: sub/../main.yaml}
    - include_role: {name: r, tasks_from: "{{ playbook_dir }}/roles/r/tasks/sub/x.yaml"}
    - include_role: {name: r, tasks_from: ../other/y.yaml}
    - shell: echo end >> {{ out }}/{{ inventory_hostname }}.log
