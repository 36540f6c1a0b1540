- hosts: all
  gather_facts: false
  vars:
    log: "start\n{{ 'a line of a log\n' * 3000 }}end\n"
  tasks:
    - copy: {dest: "{{ out }}/log", content: "{{ log }}", mode: "0644"}
    - replace: {path: "{{ out }}/log", regexp: 'start(.|\n)*end', replace: gone}
    - copy:
        dest: "{{ out }}/v.json"
        mode: "0644"
        content: >-
          {{ [log | regex_search('start(.|\n)*end') | length, log is match('(\w|\s)+$'), log | regex_replace('(?:.|\n)*?end', 'x')] | to_json }}
