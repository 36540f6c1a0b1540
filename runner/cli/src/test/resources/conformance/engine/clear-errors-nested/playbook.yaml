# Errors are cleared at every level, and a later failure counts again.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - block:
            - fail:
          rescue:
            - fail:
          always:
            - meta: clear_host_errors
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-inner"}
      rescue:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-rescue"}
    - block:
        - fail:
      always:
        - meta: clear_host_errors
        - fail:
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-after"}
