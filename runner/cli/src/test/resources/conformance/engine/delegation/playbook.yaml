- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {colour_seen: "{{ colour }}"}
      delegate_to: c
    - set_fact: {gift: "{{ item }}"}
      delegate_to: "{{ item }}"
      delegate_facts: true
      loop: [b, c]
      run_once: true
    - set_fact: {trail: "{{ trail + [colour_seen, gift | default('none'), ansible_host, ansible_connection] }}"}
    - debug: {msg: "{{ inventory_hostname }}"}
      run_once: true
      when: inventory_hostname != 'a'
      register: once
    - set_fact: {trail: "{{ trail + [once.skipped] }}"}
    - local_action: copy content={{ colour }} dest={{ out }}/{{ inventory_hostname }} mode=0644
    - debug: {msg: x}
      delegate_to: "{{ omit }}"
    - add_host: {name: "new{{ item }}", groups: late, colour: white}
      loop: [1, 1]
      register: added
    - group_by: {key: "is_{{ colour }}", parents: coloured}
    - set_fact: {trail: "{{ trail + [added.results | default([]) | map(attribute='changed'), group_names, groups.late] }}"}
- hosts: late:is_red
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + [colour, ansible_play_hosts] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
