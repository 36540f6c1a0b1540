- hosts: a
  gather_facts: false
  roles: [missing]
