- hosts: a
  gather_facts: false
  tasks:
    - copy: {content: x, dest: "{{ out }}/plain", mode: "0644"}
      notify: handler
    - copy: {content: x, dest: "{{ out }}/forced", mode: "0644"}
      check_mode: false
    - block:
        - copy: {content: x, dest: "{{ out }}/never", mode: "0644"}
      check_mode: true
    - command: "false"
      register: r
      failed_when: r.rc != 1
      changed_when: true
    - command: "true"
      loop: [1, 2]
    - command: "true"
      until: true
      when: not ansible_check_mode
  handlers:
    - name: handler
      copy: {content: "{{ ansible_check_mode | string }}", dest: "{{ out }}/handler", mode: "0644"}
      check_mode: false
