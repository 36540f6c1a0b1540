- command: "true"
  notify: note
- block:
    - fail:
      when: inventory_hostname == 'n2'
    - shell: echo body >> {{ out }}/{{ inventory_hostname }}.log
  always:
    - meta: clear_host_errors
- shell: echo rest >> {{ out }}/{{ inventory_hostname }}.log
