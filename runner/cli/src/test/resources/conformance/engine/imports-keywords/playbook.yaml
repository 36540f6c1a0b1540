- hosts: nodes:!c
  gather_facts: false
  tasks:
    - import_tasks: steps.yml
      register: dropped
      changed_when: true
      ignore_errors: true
      environment: {FROM: import}
      delegate_to: c
    - set_fact: {trail: "{{ trail + [dropped is defined, said.stdout] }}"}
    - import_role: {name: once}
      run_once: true
    - include_role: {name: once, apply: {run_once: true}}
    - block:
        - include_tasks: steps.yml
      ignore_errors: true
      environment: {FROM: block}
    - name: "{{ undefined_name }}"
      set_fact: {trail: "{{ trail + [said.stdout] }}"}
    - ansible.builtin.include_tasks: file=item.yml
      with_items: [{k: 1}]
    - include_tasks: "{{ item }}"
      with_first_found: [nothing.yml, plain.yml]
    - include_vars: "{{ item }}"
      with_first_found: ["{{ inventory_hostname }}.yml", default.yml]
    - set_fact: {trail: "{{ trail + [flavour] }}"}
    - include_role: name=once
      when: inventory_hostname == 'b'
    - debug: {msg: x}
      when:
      vars:
      loop:
    - command: "true"
      when: "{{ true }}"
    - command: "true"
      when: ""
      ignore_errors: true
    - command: "true"
      when: []
      failed_when: []

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
