- hosts: nodes
  gather_facts: false
  serial: 1
  tasks:
    - fail:
      when: inventory_hostname == 'b'
    - set_fact: {trail: "{{ trail + ['x'] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
