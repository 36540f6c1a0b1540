- hosts: nodes
  gather_facts: false
  serial: [1, "50%"]
  order: reverse_sorted
  tasks:
    - set_fact: {trail: "{{ trail + [ansible_play_batch, ansible_play_hosts] }}"}
    - set_fact: {leader: "{{ inventory_hostname }}"}
      run_once: true
    - set_fact: {trail: "{{ trail + [leader] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
- hosts: nodes
  gather_facts: false
  serial: 3
  max_fail_percentage: 34
  tasks:
    - fail:
      when: inventory_hostname == 'a'
    - copy: {content: x, dest: "{{ out }}/one-{{ inventory_hostname }}", mode: "0644"}
    - block:
        - fail:
          when: inventory_hostname == 'b'
      always:
        - copy: {content: x, dest: "{{ out }}/always-{{ inventory_hostname }}", mode: "0644"}
    - copy: {content: x, dest: "{{ out }}/two-{{ inventory_hostname }}", mode: "0644"}
