- hosts: nodes:!c
  gather_facts: false
  tasks:
    - include_role: {name: service}
      loop: [1, 2]
    - import_role: {name: guarded}
      when: inventory_hostname == 'a'
    - debug: {msg: change}
      changed_when: true
      notify: [guarded, imported, looped, stops, conditional]
    - block:
        - meta: flush_handlers
      when: inventory_hostname == 'a'
    - set_fact: {trail: "{{ trail + ['flushed'] }}"}
  handlers:
    - import_tasks: handlers.yml
    - name: looped
      set_fact: {trail: "{{ trail + [item] }}"}
      loop: [x, y]
    - name: conditional
      set_fact: {trail: "{{ trail + ['conditional'] }}"}
      when: inventory_hostname == 'b'
    - name: stops
      meta: end_host

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
