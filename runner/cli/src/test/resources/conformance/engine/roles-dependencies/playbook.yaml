- hosts: a
  gather_facts: false
  vars: {who: play, wanted: base}
  pre_tasks:
    - set_fact: {trail: "{{ trail + [base_default, top_var, given is defined, late_var, hidden is defined] }}"}
  roles:
    - top
    - base
    - {role: base, who: parameter}
    - role: other
      vars: {given: here}
      when: true
    - {role: skipped, when: false}
    - skipped
    - many
    - many
    - "{{ wanted }}"
  tasks:
    - set_fact: {trail: "{{ trail + [role_names, ansible_dependent_role_names, role_name is defined] }}"}
    - include_role: {name: private}
      vars: {who: include}
    - set_fact: {trail: "{{ trail + [hidden is defined] }}"}
    - include_role: {name: private, public: true}
    - set_fact: {trail: "{{ trail + [hidden] }}"}
    - include_role: {name: private, allow_duplicates: false}
    - include_role: {name: private, tasks_from: extra, vars_from: extra.yml, defaults_from: extra}
    - import_role: {name: late}
    - include_role: {name: top}
    - debug: {msg: change}
      changed_when: true
      notify: private handler

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
