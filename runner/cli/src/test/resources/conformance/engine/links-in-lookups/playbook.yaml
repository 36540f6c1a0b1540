# Links on the controller: under fileglob, first_found, a template's path, and ".." after a link.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - shell: cd {{ out }}; rm -rf v; mkdir -p v/real/sub; echo inner > v/real/a; echo outer > v/a; echo b > v/real/sub/b; ln -s real/sub v/link; ln -s nowhere v/real/gone; echo '- set_fact:' > v/real/t.yaml; echo '    w{{ ":" }} inner' >> v/real/t.yaml; sed s/inner/outer/ v/real/t.yaml > v/t.yaml
    - copy: {dest: "{{ out }}/file.json", content: "{{ lookup('file', out ~ '/v/link/../a') | to_json }}"}
    - copy: {dest: "{{ out }}/glob.json", content: "{{ query('fileglob', out ~ '/v/link/*', out ~ '/v/real/g*') | map('basename') | to_json }}"}
    - copy: {src: "{{ out }}/v/link/../a", dest: "{{ out }}/copied"}
    - template: {src: "{{ out }}/v/link/../a", dest: "{{ out }}/rendered"}
    - copy: {src: "{{ out }}/v/link", dest: "{{ out }}/folder"}
    - include_tasks: "{{ out }}/v/link/../t.yaml"
    - copy: {dest: "{{ out }}/w.json", content: "{{ w | to_json }}"}
