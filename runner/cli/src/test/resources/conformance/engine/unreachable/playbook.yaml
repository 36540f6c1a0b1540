- hosts: nodes
  gather_facts: false
  tasks:
    - ping:
      ignore_unreachable: true
      register: r
    - set_fact: {trail: "{{ trail + [r.unreachable | default(false)] }}"}
    - block:
        - ping:
      rescue:
        - set_fact: {trail: "{{ trail + ['rescue'] }}"}
      always:
        - set_fact: {trail: "{{ trail + ['always', ansible_play_hosts] }}"}
    - fail:
      when: inventory_hostname == 'c'

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
