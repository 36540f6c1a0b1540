# mode: preserve with content, a template, a folder and a file on the node.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - copy: {content: a, dest: "{{ out }}/new", mode: preserve}
    - copy: {content: a, dest: "{{ out }}/old", mode: "0750"}
    - copy: {src: "{{ out }}/old", dest: "{{ out }}/remote", mode: preserve, remote_src: true}
    - template: {src: "{{ out }}/old", dest: "{{ out }}/rendered", mode: preserve}
    - copy: {content: b, dest: "{{ out }}/old", mode: preserve}
    - shell: cd {{ out }}; rm -rf s; mkdir -p s/d; echo a > s/d/f; chmod 700 s/d/f; ln -s d s/folder; ln -s d/f s/file; ln -s nowhere s/dangling; ln -s .. s/d/up; ln -s ../new s/outside
    - copy: {src: "{{ out }}/s/", dest: "{{ out }}/kept", mode: preserve, local_follow: false}
    - copy: {src: "{{ out }}/s/", dest: "{{ out }}/followed", local_follow: true}
    - copy: {src: "{{ out }}/s", dest: "{{ out }}/default"}
