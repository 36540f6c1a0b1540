- hosts: nodes
  gather_facts: false
  tasks:
    - block:
        - fail:
          run_once: true
        - set_fact: {trail: "{{ trail + ['body'] }}"}
      rescue:
        - set_fact: {trail: "{{ trail + ['rescue'] }}"}
      always:
        - set_fact: {trail: "{{ trail + ['always'] }}"}
    - set_fact: {trail: "{{ trail + ['after'] }}"}
- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['next play'] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
