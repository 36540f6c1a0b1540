- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['first play'] }}"}
- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['before'] }}"}
    - block:
        - set_fact: {trail: "{{ trail + ['in block'] }}"}
      always:
        - set_fact: {trail: "{{ trail + ['always'] }}"}
    - name: Start here
      set_fact: {trail: "{{ trail + ['after', ansible_limit | default(''), ansible_play_hosts_all, groups.nodes] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
