# In an INI inventory, a value is a Python literal where it can be one.
- hosts: all
  gather_facts: false
  tasks:
    - copy: {dest: "{{ out }}/v.json", content: "{{ hostvars.n1 | dict2items | selectattr('key', 'match', 'v[0-9]') | items2dict | to_json }}"}
