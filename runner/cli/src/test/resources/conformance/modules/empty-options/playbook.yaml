# What an empty text or a null means, option by option.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - template: {src: note.j2, dest: "{{ out }}/t1", output_encoding: null}
    - template: {src: note.j2, dest: "{{ out }}/t2", validate: ""}
    - template: {src: note.j2, dest: "{{ out }}/t3", mode: ""}
    - template: {src: note.j2, dest: "{{ out }}/t4", mode: null, owner: null, group: null}
    - copy: {content: a, dest: "{{ out }}/c1", validate: ""}
    - copy: {content: a, dest: "{{ out }}/c2", checksum: ""}
    - copy: {content: a, src: "", dest: "{{ out }}/c3"}
    - copy: {content: "", dest: "{{ out }}/c4"}
    - copy: {content: null, src: note.j2, dest: "{{ out }}/c5"}
    - copy: {src: note.j2, dest: "{{ out }}/c6", directory_mode: ""}
    - shell: {cmd: "echo a > {{ out }}/s1", chdir: ""}
    - shell: {cmd: "echo a > {{ out }}/s2", creates: ""}
    - shell: {cmd: "echo a > {{ out }}/s3", removes: ""}
    - shell: {cmd: "cat > {{ out }}/s4", stdin: ""}
    - lineinfile: {path: "{{ out }}/l1", line: a, create: true, insertafter: ""}
    - lineinfile: {path: "{{ out }}/l1", line: b, insertbefore: ""}
    - lineinfile: {path: "{{ out }}/l1", line: c, validate: ""}
    - blockinfile: {path: "{{ out }}/l1", block: d, insertafter: ""}
    - replace: {path: "{{ out }}/l1", regexp: "^a", replace: e, after: "", before: ""}
    - file: {path: "{{ out }}/f1", state: touch, mode: ""}
    - file: {path: "{{ out }}/f2", state: directory, src: ""}
    - find: {paths: "{{ out }}", patterns: l1, contains: "", excludes: ""}
      register: found
    - copy: {dest: "{{ out }}/found.json", content: "{{ found.matched | to_json }}"}
    - copy: {dest: "{{ out }}/p1.json", content: "{{ lookup('password', '/dev/null', encrypt='', length=7) | length | to_json }}"}
    - copy: {dest: "{{ out }}/p2.json", content: "{{ lookup('password', '/dev/null chars= length=7') | length | to_json }}"}
    - copy: {dest: "{{ out }}/p3.json", content: "{{ lookup('password', '/dev/null seed= length=7') | length | to_json }}"}
    - copy: {dest: "{{ out }}/p4.json", content: "{{ lookup('password', '/dev/null', encrypt=none, length=7) | length | to_json }}"}
