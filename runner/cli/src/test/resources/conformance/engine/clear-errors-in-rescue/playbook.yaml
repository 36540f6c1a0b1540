# Errors that are cleared in a rescue, in an included file, and by a host that did not fail.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - fail:
      rescue:
        - meta: clear_host_errors
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      rescue:
        - fail:
      always:
        - include_tasks: clear.yaml
        - shell: echo always >> {{ out }}/{{ inventory_hostname }}.log
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
    - block:
        - fail:
      always:
        - meta: clear_host_errors
          when: false
    - shell: echo unreached >> {{ out }}/{{ inventory_hostname }}.log
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo next >> {{ out }}/{{ inventory_hostname }}.log
