# A role counts as run on a host once a task of it has succeeded or failed there, and not if the host was unreachable.
- hosts: all
  gather_facts: false
  ignore_unreachable: true
  ignore_errors: true
  roles: [probe, probe]
