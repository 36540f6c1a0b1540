- hosts: a
  gather_facts: false
  tags: play
  roles:
    - {role: tagged, tags: [wanted]}
  tasks:
    - set_fact: {trail: "{{ trail + ['untagged'] }}"}
    - set_fact: {trail: "{{ trail + ['always'] }}"}
      tags: always
    - set_fact: {trail: "{{ trail + ['never'] }}"}
      tags: [never, unwanted]
    - set_fact: {trail: "{{ trail + ['never but wanted'] }}"}
      tags: never, wanted
    - include_tasks: more.yml
      tags: wanted
    - include_tasks: {file: more.yml, apply: {tags: wanted}}
      tags: always
    - import_tasks: more.yml
      tags: "{{ 'wanted' }}"
    - block:
        - include_tasks: more.yml
      tags: wanted
    - block:
        - set_fact: {trail: "{{ trail + ['block'] }}"}
          tags: slow
      tags: wanted
    - debug: {msg: change}
      changed_when: true
      notify: handler
      tags: wanted
  handlers:
    - name: handler
      set_fact: {trail: "{{ trail + ['handler'] }}"}
- import_playbook: report.yml
  tags: always
