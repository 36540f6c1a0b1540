- hosts: nodes
  gather_facts: false
  tasks:
    - block:
        - fail:
          run_once: true
      always:
        - copy: {content: x, dest: "{{ out }}/{{ inventory_hostname }}", mode: "0644"}
    - set_fact: {trail: "{{ trail + ['after'] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
