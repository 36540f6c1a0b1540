# any_errors_fatal covers a handler whose include cannot be loaded.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - command: "true"
      notify: h
    - meta: flush_handlers
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
  handlers:
    - name: h
      include_tasks: "{{ inventory_hostname }}.yaml"
