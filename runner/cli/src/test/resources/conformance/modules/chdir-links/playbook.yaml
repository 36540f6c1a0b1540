# chdir through a link, for command and script, with relative guards, and with ".." after the link.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - file: {path: "{{ out }}/releases/v2", state: directory}
    - file: {src: releases/v2, dest: "{{ out }}/current", state: link}
    - file: {path: "{{ out }}/releases/flag", state: touch}
    - command: pwd
      args: {chdir: "{{ out }}/current/.."}
      register: a
    - shell: pwd
      args: {chdir: "{{ out }}/current", creates: ../flag}
      register: b
    - shell: pwd -L
      args: {chdir: "{{ out }}/current/", removes: "../fl*", executable: /bin/bash}
      register: c
    - script: where.sh
      args: {chdir: "{{ out }}/current"}
      register: d
    - shell: pwd
      args: {chdir: "{{ out }}/current"}
      async: 30
      poll: 1
      register: e
    - copy: {src: "{{ out }}/current/../flag", dest: "{{ out }}/copied", remote_src: true}
    - stat: {path: "{{ out }}/current/../flag"}
      register: f
    - copy: {dest: "{{ out }}/where.json", content: "{{ [a.stdout, b.changed, c.stdout, d.stdout | trim, e.stdout, f.stat.exists] | to_json }}"}
