- hosts: a
  gather_subset: [min]
  environment: {SEEN: "{{ ansible_env.HOME }}"}
  vars: {ansible_system: play}
  tasks:
    - set_fact: {trail: "{{ trail + [ansible_system, ansible_facts.system, hostvars.a.ansible_system, ansible_local] }}"}
    - setup: {gather_subset: min}
      delegate_to: b
      delegate_facts: true
    - set_fact: {trail: "{{ trail + [hostvars.b.ansible_facts.system, hostvars.c.ansible_facts] }}"}
- hosts: c
  tags: facts
  tasks:
    - set_fact: {trail: "{{ trail + [ansible_system is defined] }}"}
      tags: always

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
