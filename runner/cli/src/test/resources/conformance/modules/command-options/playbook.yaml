- hosts: all
  connection: local
  gather_facts: false
  ignore_errors: true
  tasks:
    - command:
      args: "{{ item }}"
      register: commands
      loop:
        - {cmd: no-such-program}
        - {cmd: "true", chdir: "{{ out }}/nowhere"}
        - {cmd: "true", removes: "{{ out }}/*.none"}
        - {cmd: 'echo $NO_SUCH_VARIABLE ${LAYER}x', expand_argument_vars: true}
        - {cmd: cat, stdin: "a\n", stdin_add_newline: false, strip_empty_ends: false}
      environment: {LAYER: ib}
    - script: greet.sh 'two words' $((1 + 1))
      environment: {LAYER: ib}
      register: script
    - script: {cmd: greet.sh, creates: "{{ out }}"}
      register: created
    - known_hosts: "{{ item }}"
      register: known
      loop:
        - {path: "{{ out }}/known", name: a, key: "a,b ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB"}
        - {path: "{{ out }}/known", name: "[c]:22", key: "[c]:22 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC"}
        - {path: "{{ out }}/known", name: b, key: "b ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD"}
        - {path: "{{ out }}/known", name: x, key: "y ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD"}
    - getent: {database: passwd, key: root}
    - copy: {dest: "{{ out }}/uid", content: "{{ getent_passwd.root[1] }} {{ ansible_facts.getent_passwd.root[2] }}"}
    - copy:
        dest: "{{ out }}/outcomes.json"
        content: |
          [{% for r in commands.results + [script, created] + known.results %}
          {{ [r.changed | default(false), r.failed | default(false), r.rc | default(none), r.stdout | default('') | replace(out, '')] | to_json }}{{ '' if loop.last else ',' }}
          {% endfor %}]
