# After a rescue: a failing handler, max_fail_percentage and end_play.
- hosts: all
  gather_facts: false
  max_fail_percentage: 0
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
    - block:
        - command: "true"
          notify: h
        - meta: flush_handlers
      rescue:
        - shell: echo handler-rescued >> {{ out }}/{{ inventory_hostname }}.log
    - block:
        - fail:
      rescue:
        - meta: end_play
      always:
        - shell: echo always >> {{ out }}/{{ inventory_hostname }}.log
  handlers:
    - name: h
      fail:
      when: inventory_hostname == 'n2'
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo next >> {{ out }}/{{ inventory_hostname }}.log
