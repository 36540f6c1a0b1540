- hosts: nodes
  gather_facts: false
  strategy: free
  tasks:
    - debug: {msg: change}
      changed_when: true
      notify: done
    - block:
        - fail:
          when: inventory_hostname == 'a'
      rescue:
        - set_fact: {trail: "{{ trail + ['rescued'] }}"}
    - include_tasks: more.yml
      loop: [1, 2]
    - set_fact: {trail: "{{ trail + ['each'] }}"}
      throttle: 1
    - fail:
      when: inventory_hostname == 'c'
  handlers:
    - name: done
      set_fact: {trail: "{{ trail + ['handler'] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
