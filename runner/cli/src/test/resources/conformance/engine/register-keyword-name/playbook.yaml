- hosts: all
  gather_facts: false
  tasks:
    - command: "true"
      register: none
