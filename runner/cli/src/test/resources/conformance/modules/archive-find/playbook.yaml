- hosts: all
  connection: local
  gather_facts: false
  ignore_errors: true
  tasks:
    - shell: |
        mkdir -p src/pkg/bin tar strip
        echo one > src/pkg/one.log; echo 'two words' > src/pkg/bin/two.txt; : > src/.hidden.log; ln -s pkg src/link
        tar czf "{{ playbook_dir }}/pkg.tar.gz" -C src pkg
      args: {chdir: "{{ out }}", creates: src}
    - unarchive: "{{ item }}"
      register: unpacked
      loop:
        - {src: pkg.tar.gz, dest: "{{ out }}/tar", mode: go-rwx, list_files: true}
        - {src: "{{ playbook_dir }}/pkg.tar.gz", dest: "{{ out }}/strip", remote_src: true, extra_opts: [--strip-components=1], exclude: [one.log]}
        - {src: pkg.tar.gz, dest: "{{ out }}/nowhere"}
    - find: "{{ item }}"
      register: found
      loop:
        - {paths: "{{ out }}/src", patterns: "*.log", recurse: true, hidden: true}
        - {paths: "{{ out }}/src", file_type: any, recurse: true, depth: 2, excludes: bin}
        - {paths: "{{ out }}/src", recurse: true, follow: true, contains: two, size: 5, age: -1d}
        - {paths: ["{{ out }}/src/pkg", "{{ out }}/nowhere"], patterns: 'o.e', use_regex: true}
    - fetch: {src: "{{ out }}/src/pkg/one.log", dest: "{{ out }}/fetched/", flat: true}
    - stat: {path: "{{ out }}/src/link"}
      register: link
    - copy:
        dest: "{{ out }}/link.json"
        content: "{{ [link.stat.islnk, link.stat.isdir, link.stat.lnk_target, link.stat.lnk_source] | to_json }}"
    - copy:
        dest: "{{ out }}/outcomes.json"
        content: |
          [{% for r in unpacked.results + found.results %}
          {{ [r.changed | default(false), r.failed | default(false), r.files | default([]) | map('to_json') | map('regex_replace', '^.*"path": "([^"]*)".*$', '\\1') | sort] | to_json }}{{ '' if loop.last else ',' }}
          {% endfor %}]
