- hosts: nodes:!c
  gather_facts: false
  vars: {service: db}
  roles: [web]
  pre_tasks:
    - debug: {msg: change}
      changed_when: true
      notify: twice
  tasks:
    - debug: {msg: change}
      changed_when: true
      notify: [shared, "restart {{ service }}", "web : own", topic]
      when: inventory_hostname == 'a'
    - meta: flush_handlers
      when: inventory_hostname == 'b'
    - set_fact: {trail: "{{ trail + ['tasks'] }}"}
    - debug: {msg: x}
      changed_when: item == 1
      loop: [1, 2]
      notify: "item {{ item }}"
    - fail:
      changed_when: true
      ignore_errors: true
      notify: never
    - block:
        - debug: {msg: x}
          changed_when: true
      notify: from block
    - debug: {msg: change}
      changed_when: true
      notify: [chain, includes, once]
  post_tasks:
    - set_fact: {trail: "{{ trail + ['post'] }}"}
  handlers:
    - name: earlier
      set_fact: {trail: "{{ trail + ['earlier'] }}"}
    - name: twice
      set_fact: {trail: "{{ trail + ['twice 1'] }}"}
    - name: twice
      set_fact: {trail: "{{ trail + ['twice 2'] }}"}
    - name: shared
      set_fact: {trail: "{{ trail + ['shared of play'] }}"}
    - name: restart {{ service }}
      set_fact: {trail: "{{ trail + ['templated'] }}"}
    - listen: topic
      set_fact: {trail: "{{ trail + ['nameless'] }}"}
    - name: item 1
      set_fact: {trail: "{{ trail + ['item 1'] }}"}
    - name: item 2
      listen: [other, topic]
      set_fact: {trail: "{{ trail + ['item 2'] }}"}
    - name: never
      set_fact: {trail: "{{ trail + ['never'] }}"}
    - block:
        - name: from block
          set_fact: {trail: "{{ trail + ['from block'] }}"}
    - name: chain
      debug: {msg: x}
      changed_when: true
      notify: [earlier, later]
    - name: later
      set_fact: {trail: "{{ trail + ['later'] }}"}
    - name: includes
      include_tasks: more.yml
    - name: once
      run_once: true
      debug: {msg: x}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
