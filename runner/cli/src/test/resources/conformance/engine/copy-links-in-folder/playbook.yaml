# A copied folder may hold links to a file, to a folder, to nothing and to a folder around them.
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/{{ item }}", state: directory}
      loop: [src/sub, elsewhere]
    - copy: {content: "text\n", dest: "{{ out }}/{{ item }}", mode: "0640"}
      loop: [src/file, elsewhere/far]
    - file: {src: "{{ item.1 }}", dest: "{{ out }}/src/{{ item.0 }}", state: link, force: true, follow: false}
      loop: [[to-file, file], [to-folder, ../elsewhere], [dangling, nothing], [sub/up, ..]]
    - copy: {src: "{{ out }}/src/", dest: "{{ out }}/followed/"}
    - copy: {src: "{{ out }}/src/", dest: "{{ out }}/kept/", local_follow: false, mode: preserve}
    - copy: {content: "private\n", dest: "{{ out }}/preserved", mode: preserve}
