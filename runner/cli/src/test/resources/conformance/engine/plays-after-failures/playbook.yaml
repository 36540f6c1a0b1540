- hosts: nothing
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['never'] }}"}
- hosts: nodes
  gather_facts: false
  tasks:
    - fail:
      when: inventory_hostname == 'a'
- hosts: a
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['never'] }}"}
- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + [inventory_hostname, ansible_play_hosts] }}"}
      run_once: true
    - set_fact: {trail: "{{ trail + ['delegated to a failed host'] }}"}
      delegate_to: a
- hosts: [b, "{{ 'c' }}"]
  gather_facts: "{{ false }}"
  serial: "{{ 1 }}"
  tasks:
- hosts: a:b
  gather_facts: false
  tasks:
    - fail:

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
