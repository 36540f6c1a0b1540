# Under any_errors_fatal, an include that cannot be loaded sends every host to the rescue.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - block:
        - include_tasks: "{{ inventory_hostname }}.yaml"
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-body"}
      rescue:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-rescue"}
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-after"}
