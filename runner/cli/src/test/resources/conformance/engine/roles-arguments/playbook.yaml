- hosts: nodes
  gather_facts: false
  roles:
    - role: checked
      ranks: "{{ {'a': '8', 'b': 'many', 'c': 2}[inventory_hostname] }}"
      path: "{{ 'udp' if inventory_hostname == 'c' else 'tcp' }}"

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
