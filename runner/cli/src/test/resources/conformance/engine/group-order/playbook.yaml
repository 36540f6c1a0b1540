- hosts: c,b
  gather_facts: false
  tasks:
    - group_by: {key: late}
    - add_host: {name: "{{ item }}", groups: extra, ansible_connection: local}
      loop: [c, new]
- hosts: all
  gather_facts: false
  tasks:
    - copy: {dest: "{{ out }}/v.json", mode: "0644", content: "{{ [groups.all, groups.extra, groups.ungrouped, ansible_play_hosts] | to_json }}"}
      run_once: true
