# The hosts that any_errors_fatal sent through a rescue miss the next play, and then count as failed.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - block:
        - {fail: {}, when: inventory_hostname == 'n1'}
      rescue:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-rescue"}
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-next"}
