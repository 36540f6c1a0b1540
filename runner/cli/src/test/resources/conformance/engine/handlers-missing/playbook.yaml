- hosts: a
  gather_facts: false
  tasks:
    - debug: {msg: unchanged}
      notify: nobody
    - copy: {content: x, dest: "{{ out }}/before", mode: "0644"}
    - debug: {msg: change}
      changed_when: true
      notify: nobody
    - copy: {content: x, dest: "{{ out }}/after", mode: "0644"}
