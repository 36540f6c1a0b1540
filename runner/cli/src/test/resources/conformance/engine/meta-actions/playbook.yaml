- hosts: nodes
  gather_facts: false
  tasks:
    - debug: {msg: change}
      changed_when: true
      notify: late
    - meta: end_host
      when: inventory_hostname == 'a'
    - set_fact: {trail: "{{ trail + [ansible_play_hosts] }}"}
    - meta: noop
    - meta: reset_connection
    - include_role: {name: short}
    - meta: end_play
      when: inventory_hostname == 'c'
    - set_fact: {trail: "{{ trail + ['the first host decides'] }}"}
    - meta: end_play
    - set_fact: {trail: "{{ trail + ['never'] }}"}
  handlers:
    - name: late
      set_fact: {trail: "{{ trail + ['late'] }}"}
- hosts: nodes
  gather_facts: false
  serial: 2
  tasks:
    - set_fact: {trail: "{{ trail + ['batch'] }}"}
    - meta: end_batch
    - set_fact: {trail: "{{ trail + ['never'] }}"}
- hosts: nodes
  gather_facts: false
  serial: 1
  tasks:
    - set_fact: {kept: 1, cacheable: true}
    - set_fact: {trail: "{{ trail + [ansible_facts.kept] }}"}
    - meta: clear_facts
    - set_fact: {trail: "{{ trail + [ansible_facts.kept is defined, kept] }}"}
    - meta: end_play
- hosts: nodes
  gather_facts: false
  tasks:
    - fail:
      when: inventory_hostname == 'a'
    - meta: clear_host_errors
    - set_fact: {trail: "{{ trail + ['cleared'] }}"}
- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['back'] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
