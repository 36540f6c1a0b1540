# chdir, creates and include_vars through links.
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/{{ item }}", state: directory}
      loop: [real/deep, vars/a/b, vars/a-b]
    - file: {src: real/deep, dest: "{{ out }}/link", state: link}
    - {command: touch beside, args: {chdir: "{{ out }}/link/..", creates: beside}}
    - {shell: pwd > async.txt, args: {chdir: "{{ out }}/link"}, async: 60, poll: 1}
    - copy: {content: "last: {{ item }}\n", dest: "{{ out }}/vars/{{ item }}/v.yaml"}
      loop: [a, a/b, a-b]
    - include_vars: {dir: "{{ out }}/vars"}
    - copy: {content: "{{ last }}\n", dest: "{{ out }}/last.txt"}
