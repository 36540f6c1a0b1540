# Every way of reading an encrypted file fails. With "decrypt: false" it is sent as it is.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - template: {src: keys/secret, dest: "{{ out }}/rendered"}
      rescue:
        - copy: {content: "yes\n", dest: "{{ out }}/{{ inventory_hostname }}-rescue"}
    - {copy: {src: keys/, dest: "{{ out }}/keys/"}, ignore_errors: true}
    - {script: keys/secret, ignore_errors: true}
    - {include_vars: keys/secret, ignore_errors: true}
    - {debug: {msg: "{{ lookup('template', 'keys/secret') }}"}, ignore_errors: true}
    - copy: {src: keys/secret, dest: "{{ out }}/kept", decrypt: false}
    - template: {src: keys/secret, dest: "{{ out }}/last"}
