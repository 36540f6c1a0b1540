- hosts: a
  gather_facts: false
  tasks:
    - copy: {content: x, dest: "{{ out }}/before", mode: "0644"}
    - include_tasks: broken.yml
