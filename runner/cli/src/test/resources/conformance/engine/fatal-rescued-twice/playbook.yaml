# Under any_errors_fatal: a rescue inside a rescue, an always, and handlers after them.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - block:
        - block:
            - fail:
              when: inventory_hostname == 'n1'
          rescue:
            - shell: echo inner >> {{ out }}/{{ inventory_hostname }}.log
              notify: h
            - fail:
              when: inventory_hostname == 'n2'
          always:
            - shell: echo always >> {{ out }}/{{ inventory_hostname }}.log
      rescue:
        - shell: echo outer >> {{ out }}/{{ inventory_hostname }}.log
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
  handlers:
    - name: h
      shell: echo handler >> {{ out }}/{{ inventory_hostname }}.log
