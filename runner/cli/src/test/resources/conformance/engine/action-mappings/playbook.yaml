# Every way to write a module and its options under "action" and "local_action".
- hosts: all
  gather_facts: false
  vars: {options: {content: "from a variable\n"}}
  tasks:
    - action: {module: copy content=one, args: {dest: "{{ out }}/1"}}
    - action: {module: copy, args: "content=two dest={{ out }}/2"}
    - local_action: {module: copy, args: {content: three, dest: "{{ out }}/3"}}
    - action: {module: copy, dest: "{{ out }}/4"}
      args: "{{ options }}"
    - action: {module: "shell echo five > 5", args: {chdir: "{{ out }}"}}
    - action: {module: copy, args: {content: inner, dest: "{{ out }}/6"}}
      args: {content: outer, mode: "0600"}
    - action: ansible.builtin.copy content=seven
      args: {dest: "{{ out }}/7"}
    - action: {module: shell, cmd: echo eight > 8, chdir: "{{ out }}"}
    - action: {module: ping}
