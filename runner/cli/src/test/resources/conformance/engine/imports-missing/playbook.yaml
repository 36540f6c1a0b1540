- hosts: a
  gather_facts: false
  tasks:
    - import_tasks: missing.yml
