# Only an entry of "environment" that needs ansible_env is passed over.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - setup: {gather_subset: [min]}
      environment: {A: "{{ nowhere }}", B: b}
      register: a
    - meta: clear_facts
    - setup: {gather_subset: [min]}
      environment: {A: "{{ ansible_env.PATH }}", B: b}
      register: b
    - meta: clear_facts
    - gather_facts: {gather_subset: [min]}
      environment: {A: "{{ ansible_facts.hostname }}", B: b}
      register: c
    - meta: clear_facts
    - command: "true"
      environment: {A: "{{ ansible_env.PATH }}"}
      register: d
    - setup: {gather_subset: [min]}
      environment: {A: "{{ ansible_hostname }}", B: b}
      register: e
    - copy: {dest: "{{ out }}/seen.json", content: "{{ [a is failed, b is failed, c is failed, d is failed, e is failed, b.ansible_facts.ansible_env.B | default('')] | to_json }}"}
