# Labels that cannot be rendered: on skipped items, under no_log, in includes, and with a rescue.
- hosts: all
  gather_facts: false
  tasks:
    - set_fact: {last: "{{ item }}"}
      loop: [1, 2]
      loop_control: {label: "{{ nowhere }}"}
      when: item == 2
      register: a
      ignore_errors: true
    - debug:
      loop: [1]
      loop_control: {label: "{{ nowhere }}"}
      no_log: true
      register: b
      ignore_errors: true
    - debug:
      loop: []
      loop_control: {label: "{{ nowhere }}"}
      register: c
    - command: "true"
      loop: [1, 0, 2]
      loop_control: {label: "{{ 1 / item }}"}
      register: d
      ignore_errors: true
    - command: "true"
      loop: [1]
      loop_control: {label: "a {{ nowhere }}"}
      notify: h
      register: e
      ignore_errors: true
    - command: echo a
      loop: [1]
      loop_control: {label: "{{ f.stdout }}"}
      register: f
    - block:
        - debug:
          loop: [1, 2]
          loop_control: {label: "{{ nowhere }}"}
          failed_when: false
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
    - copy: {dest: "{{ out }}/failed.json", content: "{{ [a, b, c, d, e, f] | map(attribute='failed', default=false) | to_json }}"}
    - copy: {dest: "{{ out }}/counts.json", content: "{{ [a, b, c, d, e, f] | map(attribute='results', default=[]) | map('length') | to_json }}"}
    - copy: {dest: "{{ out }}/last.json", content: "{{ last | default('unset') | to_json }}"}
  handlers:
    - name: h
      shell: echo handler >> {{ out }}/{{ inventory_hostname }}.log
