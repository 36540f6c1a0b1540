- hosts: all
  gather_facts: false
  vars: {root: /opt}
  tasks:
    - command: printf '{%s root %s}' { }
      register: printed
    - include_vars: "{{ item.file }}"
      loop: [{file: a.yml, note: "{{ printed.stdout }}", ansible_facts: "{{ printed.stdout }}"}, {file: b.yml}]
      register: loaded
    - copy:
        dest: "{{ out }}/v.json"
        mode: "0644"
        content: >-
          {{ [loaded.results | map(attribute='ansible_facts.paths') | flatten, loaded.results[0].item] | to_json }}
