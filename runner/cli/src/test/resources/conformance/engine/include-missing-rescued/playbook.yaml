# A rescue takes up an include that cannot be loaded, and the run ends well, though with this play.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - include_role: {name: "{{ item }}"}
          loop: [absent, missing]
      rescue:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-rescue"}
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-after"}
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-next"}
