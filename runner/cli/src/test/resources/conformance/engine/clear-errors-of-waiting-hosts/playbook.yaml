# Errors that another host clears let a host go on from the always that it waits for. One with none stays out of this play.
- hosts: all
  gather_facts: false
  tasks:
    - {fail: {}, when: inventory_hostname == 'n3'}
    - block:
        - {fail: {}, when: inventory_hostname == 'n2'}
        - meta: clear_host_errors
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-body"}
      always:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-always"}
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-after"}
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-next"}
