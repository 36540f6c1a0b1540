- hosts: all
  connection: local
  gather_facts: false
  ignore_errors: true
  tasks:
    - shell: test -e a || for f in a b c d e f; do printf '[x]\nk=1\n[x]\nk=2\nlast' > $f; done && printf 'one\r\ntwo\r\n' > crlf
      args: {chdir: "{{ out }}"}
    - lineinfile: "{{ item }}"
      register: lines
      loop:
        - {path: "{{ out }}/a", line: after, insertafter: '^\[x', firstmatch: true}
        - {path: "{{ out }}/a", line: before, insertbefore: '^k', firstmatch: true}
        - {path: "{{ out }}/b", line: last}
        - {path: "{{ out }}/b", line: k=9, search_string: "k=", firstmatch: true, mode: "0600"}
        - {path: "{{ out }}/b", regexp: '^\[x\]$', state: absent}
        - {path: "{{ out }}/c", line: top, regexp: ^none, insertafter: BOF}
        - {path: "{{ out }}/crlf", line: three}
        - {path: "{{ out }}/new/deep/file", line: 5, create: true}
    - blockinfile: "{{ item }}"
      register: blocks
      loop:
        - {path: "{{ out }}/d", block: "p\nq", insertafter: k=1, prepend_newline: true, append_newline: true}
        - {path: "{{ out }}/d", block: r, marker: "// {mark}", marker_begin: in, marker_end: out}
        - {path: "{{ out }}/e", block: s, insertbefore: '(?m)^k=2\nlast'}
        - {path: "{{ out }}/missing", state: absent}
    - replace: "{{ item }}"
      register: replaced
      loop:
        - {path: "{{ out }}/f", regexp: '^(?P<key>k)=(\d)$', replace: '\2:\g<key>', after: '(k)=1', before: last}
        - {path: "{{ out }}/f", regexp: x, replace: y, before: 'k=1'}
        - {path: "{{ out }}/f", regexp: x, after: nowhere}
    - copy:
        dest: "{{ out }}/outcomes.json"
        content: |
          [{% for r in lines.results + blocks.results + replaced.results %}
          {{ [r.changed | default(false), r.failed | default(false)] | to_json }}{{ '' if loop.last else ',' }}
          {% endfor %}]
