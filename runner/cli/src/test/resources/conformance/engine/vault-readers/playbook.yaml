# Whatever reads an encrypted file on the controller fails, and what only names or moves it does not.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - copy: {src: tree/, dest: "{{ out }}/tree/"}
    - copy: {src: tree/secret, dest: "{{ out }}/checked"}
      check_mode: true
    - copy: {src: "{{ playbook_dir }}/tree/secret", dest: "{{ out }}/remote", remote_src: true}
    - script: tree/secret
    - unarchive: {src: tree/secret, dest: "{{ out }}"}
    - include_vars: {file: tree/secret}
    - copy: {dest: "{{ out }}/template.json", content: "{{ lookup('template', 'tree/secret') | to_json }}"}
    - copy: {dest: "{{ out }}/ignored.json", content: "{{ lookup('file', 'tree/secret', errors='ignore') | to_json }}"}
    - copy: {dest: "{{ out }}/first.json", content: "{{ lookup('first_found', 'tree/secret') | basename | to_json }}"}
    - copy: {dest: "{{ out }}/pipe.json", content: "{{ lookup('pipe', 'head -c 14 ' ~ playbook_dir ~ '/tree/secret') | to_json }}"}
    - debug:
      with_file: [tree/secret]
    - slurp: {src: "{{ playbook_dir }}/tree/secret"}
    - copy: {content: "{{ lookup('pipe', 'cat ' ~ playbook_dir ~ '/tree/secret') }}", dest: "{{ out }}/content"}
    - template: {src: includes.j2, dest: "{{ out }}/included"}
