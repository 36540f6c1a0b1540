# Symbolic modes that Ansible refuses, and odd ones that it takes.
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/m{{ index }}", state: touch, mode: "0644"}
      loop: &modes [ua=r, "a+x,ag-w", aa=r, "uu=x", "u=rwz", "u", "=r", "u=r,", "u+r-w=x", "g=u", "o=ug", "a=X", "0o640", "0999", "u=r g=w", "+t", " 600"]
      loop_control: {index_var: index}
    - file: {path: "{{ out }}/m{{ index }}", mode: "{{ item }}"}
      loop: *modes
      loop_control: {index_var: index}
      ignore_errors: true
      register: r
    - copy: {dest: "{{ out }}/refused.json", content: "{{ r.results | select('failed') | map(attribute='item') | to_json }}"}
