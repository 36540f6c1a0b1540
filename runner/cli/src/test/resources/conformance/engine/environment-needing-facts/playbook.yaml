# While facts are gathered, only the entries of "environment" that need them are left out.
- hosts: all
  gather_subset: [min]
  vars: {late: "{{ ansible_env.HOME }}"}
  environment:
    - {FIRST: a, SECOND: "{{ ansible_env['PATH'] }}"}
    - {THIRD: "{{ late }}", OTHER: "{{ inventory_hostname }}"}
  tasks:
    - copy: {dest: "{{ out }}/seen.json", content: "{{ ansible_env | select('in', ['FIRST', 'SECOND', 'THIRD', 'OTHER']) | sort | to_json }}"}
