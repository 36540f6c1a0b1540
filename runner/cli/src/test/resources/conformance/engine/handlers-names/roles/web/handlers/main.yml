- name: shared
  set_fact: {trail: "{{ trail + ['shared of role'] }}"}
- name: own
  set_fact: {trail: "{{ trail + ['own', role_name] }}"}
