- hosts: nodes:!c
  gather_facts: false
  vars: {one: play, two: play, three: play, four: play, five: play}
  roles:
    - role: first
      vars: {three: given, four: given}
      five: parameter
    - second
  tasks:
    - set_fact: {trail: "{{ trail + [one, two, three, four, five, zero, inventoried] }}"}
    - import_role: {name: second}
      vars: {two: import, four: import}
    - include_role:
        name: "{{ item }}"
        apply: {when: inventory_hostname == 'a'}
      vars: {four: include}
      loop: [second]
    - import_role: {name: first}
      when: inventory_hostname == 'b'
    - set_fact: {trail: "{{ trail + [two, four] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
