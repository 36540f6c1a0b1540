# Empty texts that stand for the default.
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "a\n", dest: "{{ out }}/a", mode: "", validate: "", checksum: ""}
      ignore_errors: true
    - {file: {path: "{{ out }}/d", state: directory, mode: ""}, ignore_errors: true}
    - {shell: {cmd: "echo x > {{ out }}/x", chdir: "", creates: "", removes: "", stdin: ""}, ignore_errors: true}
    - {include_vars: {file: more.yaml, name: ""}, ignore_errors: true}
    - {debug: {var: ""}, ignore_errors: true}
    - {find: {paths: "{{ out }}", contains: "", excludes: ""}, ignore_errors: true}
    - {lineinfile: {path: "{{ out }}/a", line: b, insertafter: "", create: true}, ignore_errors: true}
    - {ping: {}, tags: [], become_user: "", remote_user: "", ignore_errors: true}
    - copy: {content: "{{ mtu | default('unset') }}\n", dest: "{{ out }}/mtu"}
