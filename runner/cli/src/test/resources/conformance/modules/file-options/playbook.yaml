- hosts: all
  connection: local
  gather_facts: false
  ignore_errors: true
  tasks:
    - shell: test -e real || { mkdir -p real/sub empty; echo a > real/a; echo b > real/sub/b; echo p > plain; echo q > other; ln -s real via; ln -s a real/to-a; }
      args: {chdir: "{{ out }}"}
    - file: "{{ item }}"
      register: files
      loop:
        - {path: "{{ out }}/via", state: directory, mode: "u=rwX,g=rX,o=", recurse: true}
        - {path: "{{ out }}/plain", state: directory}
        - {path: "{{ out }}/real", state: file}
        - {path: "{{ out }}/real/sub", mode: "2770"}
        - {path: "{{ out }}/real/sub", mode: "0700"}
        - {path: "{{ out }}/dangling", src: nowhere, state: link}
        - {path: "{{ out }}/dangling", src: nowhere, state: link, force: true}
        - {path: "{{ out }}/other", src: plain, state: link}
        - {path: "{{ out }}/empty", src: real, state: link, force: true}
        - {path: "{{ out }}/hard", src: "{{ out }}/plain", state: hard, mode: a+x}
        - {path: "{{ out }}/it's a $(dir)/x y/", state: directory, mode: 0711}
        - {path: "{{ out }}/kept", state: touch, modification_time: preserve, access_time: preserve}
        - {path: "{{ out }}/kept", modification_time: "202001020304.05"}
        - {path: "{{ out }}/no/parent", state: touch}
        - {path: "{{ out }}/link", src: real, state: link}
        - {path: "{{ out }}/link", state: absent}
    - copy:
        dest: "{{ out }}/outcomes.json"
        content: |
          [{% for r in files.results %}
          {{ [r.changed | default(false), r.failed | default(false)] | to_json }}{{ '' if loop.last else ',' }}
          {% endfor %}]
