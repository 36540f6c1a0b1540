- hosts: nodes
  gather_facts: false
  become: true
  tasks:
    - mount: {path: /tmp/small, src: tmpfs, fstype: tmpfs, opts: size=64k, state: mounted, fstab: /tmp/fstab}
    - copy: {content: old, dest: /tmp/small/file}
    - {copy: {src: "{{ out }}/large", dest: /tmp/small/file}, register: streamed, ignore_errors: true}
    - {lineinfile: {path: /tmp/small/file, line: "{{ 'x' * 63000 }}"}, register: edited, ignore_errors: true}
    - {shell: ls -A /tmp/small; cat /tmp/small/file, register: left}
    - assert:
        that: [streamed is failed, edited is failed, "left.stdout_lines == ['file', 'old']"]
    - mount: {path: /tmp/small, state: absent, fstab: /tmp/fstab}
    - command: test ! -e /tmp/small
