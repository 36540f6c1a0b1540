- hosts: all
  gather_facts: false
  vars: {x: 1}
  tasks:
    - {include_tasks: t.yml, register: a}
    - {include_vars: v.yml, register: b}
    - {ping: , register: c}
    - {debug: {msg: [1, "{{ x }}"]}, register: d}
    - {debug: {msg: "{{ item }}"}, loop: [1], register: e}
    - {command: "true", no_log: true, register: f}
    - {template: {src: nope.j2, dest: "{{ out }}/x"}, register: g, ignore_errors: true}
    - {slurp: {src: "{{ out }}/x"}, register: h, ignore_errors: true}
    - {tempfile: {state: directory, path: "{{ playbook_dir }}"}, register: i}
    - {shell: "kill -0 $$; printf 'a\n\nb\n'", register: j, failed_when: false}
    - {copy: {content: a, dest: "{{ out }}/c", mode: "0644", validate: "false %s"}, register: k, ignore_errors: true}
    - {wait_for: {path: "{{ out }}/c", timeout: 1}, register: l, ignore_errors: true}
    - {file: {path: "{{ out }}/zz"}, register: m, ignore_errors: true}
    - {lineinfile: {path: "{{ out }}/zz", line: a}, register: n, ignore_errors: true}
    - {replace: {path: "{{ out }}/zz", regexp: a}, register: o, ignore_errors: true}
    - copy:
        dest: "{{ out }}/v.json"
        mode: "0644"
        content: >-
          {{ [a.changed, a is failed, b.ansible_facts, c, d, e.results[0], e.msg, f.rc, g is failed, h is failed, i.mode, j.stdout_lines, j.failed_when_result, k.exit_status, k.msg, l.elapsed, m.state | default('U'), n.rc, o.rc] | to_json }}
