# The forms of action and local_action.
- hosts: all
  gather_facts: false
  tasks:
    - action: include_tasks more.yaml
    - action: {module: "shell A=1; echo $A > {{ out }}/inline.txt"}
    - local_action: {module: copy, args: "content=pairs dest={{ out }}/pairs.txt"}
    - action: copy   content=beside
      args: {dest: "{{ out }}/beside.txt"}
    - action: {module: shell, args: {cmd: echo nested > nested.txt, chdir: "{{ out }}"}}
    - action: meta noop
    - action: {module: include_tasks, args: {file: more.yaml}}
