# An entry of "environment" that needs ansible_facts.env, while the facts are gathered.
- hosts: all
  gather_subset: [min]
  environment: {A: "{{ ansible_facts.env.PATH }}", B: b}
  tasks:
    - copy: {dest: "{{ out }}/seen.json", content: "{{ ansible_env | select('in', ['A', 'B']) | sort | to_json }}"}
