# A task file that is no list fails its host, and one that is empty does nothing.
- hosts: all
  gather_facts: false
  tasks:
    - include_tasks: empty.yaml
    - block:
        - include_tasks: mapping.yaml
          when: inventory_hostname == 'n1'
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
    - include_tasks: text.yaml
      when: inventory_hostname == 'n1'
      ignore_errors: true
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
