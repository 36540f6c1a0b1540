- hosts: nodes
  gather_facts: false
  vars: {level: play}
  tasks:
    - meta: end_host
      when: inventory_hostname == 'c'
    - set_fact: {level: fact}
    - include_tasks: tasks/level.yml
      vars: {level: include}
    - import_tasks: tasks/level.yml
      vars: {level: import}
    - include_tasks: "tasks/{{ inventory_hostname }}.yml"
    - include_tasks: tasks/item.yml
      loop: "{{ [1, 1, 2] if inventory_hostname == 'a' else [2, 3] }}"
    - include_tasks:
        file: tasks/fails.yml
        apply: {ignore_errors: true, vars: {applied: yes}}
    - include_tasks: tasks/count.yml
    - include_tasks: tasks/empty.yml
    - include_tasks: tasks/level.yml
      run_once: true
    - include_tasks: tasks/item.yml
      loop: [7, 8]
      when: item == 8
    - include_tasks: tasks/flip.yml
      when: flipped is not defined
    - include_tasks: tasks/item.yml
      loop: []
    - include_tasks: tasks/missing.yml
      when: inventory_hostname == 'b'
      ignore_errors: true
    - block:
        - include_tasks: tasks/missing.yml
      rescue:
        - set_fact: {trail: "{{ trail + ['rescued'] }}"}
    - set_fact: {trail: "{{ trail + ['end'] }}"}
- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + ['next play'] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
