- hosts: all
  connection: local
  gather_facts: false
  ignore_errors: true
  tasks:
    - shell: test -e target || { echo old > target; chmod 600 target; ln -s target followed; ln -s target replaced; mkdir into; }
      args: {chdir: "{{ out }}"}
    - copy: "{{ item }}"
      register: copies
      loop:
        - {src: tree, dest: "{{ out }}/whole", directory_mode: "0750", mode: "0640"}
        - {src: tree/, dest: "{{ out }}/contents"}
        - {src: tree/a.txt, dest: "{{ out }}/into", mode: preserve}
        - {src: "{{ out }}/whole/tree", dest: "{{ out }}/into", remote_src: true}
        - {src: "{{ out }}/target", dest: "{{ out }}/cloned", remote_src: true}
        - {content: "new\n", dest: "{{ out }}/followed", follow: true}
        - {content: "own\n", dest: "{{ out }}/replaced"}
        - {content: {b: [1, true, null], a: é}, dest: "{{ out }}/mapping.txt"}
        - {content: "", dest: "{{ out }}/empty"}
        - {content: x, dest: "{{ out }}/into"}
    - copy:
        dest: "{{ out }}/outcomes.json"
        content: |
          [{% for r in copies.results %}
          {{ [r.changed | default(false), r.failed | default(false)] | to_json }}{{ '' if loop.last else ',' }}
          {% endfor %}]
