# A whole "environment" that needs the facts fails their gathering.
- hosts: all
  gather_subset: [min]
  vars: {whole: {FOURTH: "{{ ansible_env.PATH }}", FIFTH: e}}
  environment: "{{ whole }}"
  tasks:
    - copy: {dest: "{{ out }}/seen.json", content: "{{ ansible_env | select('in', ['FOURTH', 'FIFTH']) | sort | to_json }}"}
