- hosts: nodes
  gather_facts: false
  force_handlers: true
  tasks:
    - debug: {msg: change}
      changed_when: true
      notify: [first, second]
    - fail:
      when: inventory_hostname == 'a'
    - set_fact: {trail: "{{ trail + ['tasks'] }}"}
  post_tasks:
    - set_fact: {trail: "{{ trail + ['post'] }}"}
  handlers:
    - name: first
      fail:
      when: inventory_hostname == 'b'
    - name: second
      set_fact: {trail: "{{ trail + ['second'] }}"}
- hosts: c
  gather_facts: false
  tasks:
    - block:
        - debug: {msg: change}
          changed_when: true
          notify: broken
        - meta: flush_handlers
        - set_fact: {trail: "{{ trail + ['never'] }}"}
      rescue:
        - set_fact: {trail: "{{ trail + ['rescued'] }}"}
  handlers:
    - name: broken
      fail:

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
