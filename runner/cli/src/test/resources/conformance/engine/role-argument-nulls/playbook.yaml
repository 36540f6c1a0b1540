# Null passes for a required option of type str or raw, and for no other.
- hosts: all
  gather_facts: false
  tasks:
    - validate_argument_spec:
        argument_spec: {value: {type: "{{ item }}", required: true}}
      vars: {value: null}
      loop: [str, raw, path, int, bool, list, dict, float]
      register: checked
      ignore_errors: true
    - copy: {content: "{{ checked.results | map('default') | map(attribute='failed') | to_json }}", dest: "{{ out }}/failed.json"}
