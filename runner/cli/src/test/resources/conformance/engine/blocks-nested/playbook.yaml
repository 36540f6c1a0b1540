- hosts: nodes
  gather_facts: false
  tasks:
    - block:
        - block:
            - name: Inner {{ inventory_hostname }}
              fail: {msg: first}
              when: inventory_hostname != 'c'
          always:
            - set_fact: {trail: "{{ trail + ['inner always', ansible_play_hosts] }}"}
        - set_fact: {trail: "{{ trail + ['not failed'] }}"}
      rescue:
        - set_fact: {trail: "{{ trail + [ansible_failed_task.name, ansible_failed_task.action, ansible_failed_result.msg] }}"}
        - fail:
          when: inventory_hostname == 'b'
        - set_fact: {trail: "{{ trail + ['rescued', ansible_play_hosts] }}"}
      always:
        - set_fact: {trail: "{{ trail + ['always', ansible_play_hosts, ansible_play_batch] }}"}
    - block:
        - set_fact: {trail: "{{ trail + ['body'] }}"}
      rescue:
        - set_fact: {trail: "{{ trail + ['never'] }}"}
      always:
        - fail:
          when: inventory_hostname == 'c'
        - set_fact: {trail: "{{ trail + ['rest of always'] }}"}
    - block:
        - block:
            - fail:
          rescue:
            - fail:
      rescue:
        - set_fact: {trail: "{{ trail + ['outer rescue'] }}"}
    - block:
        - fail:
        - set_fact: {trail: "{{ trail + ['ignored'] }}"}
      rescue:
        - set_fact: {trail: "{{ trail + ['never'] }}"}
      ignore_errors: true
    - block:
        - set_fact: {open: false}
        - set_fact: {trail: "{{ trail + ['never'] }}"}
      when: open | default(true)
- hosts: nodes
  gather_facts: false
  tasks:
    - set_fact: {trail: "{{ trail + [ansible_play_hosts, ansible_play_hosts_all, ansible_play_batch] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
