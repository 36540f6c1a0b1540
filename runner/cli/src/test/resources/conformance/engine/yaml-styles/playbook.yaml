# to_yaml and to_nice_yaml with the options of PyYAML.
- hosts: all
  gather_facts: false
  ignore_errors: true
  vars: {v: {a: [1, true, null, 1.5], b: "two\nlines", c: plain, d: {}}}
  tasks:
    - set_fact: {text: "{{ v | to_yaml(**item) }}"}
      loop: &options
        - {default_style: '"'}
        - {default_style: "'"}
        - {default_style: "|"}
        - {default_style: ">"}
        - {default_style: ""}
        - {default_style: null}
        - {default_style: '"', default_flow_style: true}
        - {explicit_start: true, explicit_end: true}
        - {sort_keys: false, indent: 3}
      register: plain
    - set_fact: {text: "{{ v | to_nice_yaml(**item) }}"}
      loop: "{{ plain.results[:6] | map(attribute='item') }}"
      register: nice
    - copy: {dest: "{{ out }}/texts.json", content: "{{ (plain.results + nice.results) | map(attribute='ansible_facts.text', default='failed') | to_json }}"}
    - copy: {dest: "{{ out }}/scalars.json", content: "{{ ['a' | to_yaml(default_style='|'), 1 | to_yaml(default_style='>')] | to_json }}"}
