# A run_once task that fails inside a block with a rescue.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - {fail: {}, run_once: true}
      rescue:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-rescue"}
      always:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-always"}
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-after"}
