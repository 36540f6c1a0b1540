- hosts: nodes
  gather_facts: false
  tasks:
    - fail:
      any_errors_fatal: true
      ignore_errors: true
    - block:
        - fail:
          when: inventory_hostname == 'b'
        - set_fact: {trail: "{{ trail + ['never'] }}"}
      always:
        - copy: {content: x, dest: "{{ out }}/{{ inventory_hostname }}", mode: "0644"}
      any_errors_fatal: true

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
