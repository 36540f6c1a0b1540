- hosts: nodes
  gather_facts: false
  tasks:
    - block:
        - include_tasks: fails.yml
          loop: [1, 2]
        - set_fact: {trail: "{{ trail + ['body'] }}"}
      rescue:
        - include_tasks: item.yml
          vars: {item: rescue}
      always:
        - include_role: {name: tidy}
    - include_tasks: fails.yml
      vars: {item: 1}
      ignore_errors: true
    - include_role: {name: nowhere}
      when: inventory_hostname == 'b'
    - include_tasks: "{{ missing }}"
      ignore_errors: true
    - include_tasks: item.yml
      vars: {item: registered}
      register: r
    - set_fact: {trail: "{{ trail + [r.changed] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
