# Subsets that only leave out start from the minimum. A delegated task sees its delegate's variables.
- hosts: all
  gather_facts: false
  tasks:
    - setup: {gather_subset: "!hardware"}
    - copy:
        content: "{{ [ansible_interfaces is defined, ansible_virtualization_role is defined, ansible_env is defined, ansible_delegated_vars.n2.inventory_hostname] | to_json }}"
        dest: "{{ out }}/{{ inventory_hostname }}.json"
      delegate_to: n2
    - debug: {var: "{{ omit }}"}
    - {debug: {var: {a: 1}}, ignore_errors: true}
