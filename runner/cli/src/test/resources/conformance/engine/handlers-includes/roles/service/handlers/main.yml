- name: restart
  set_fact: {trail: "{{ trail + ['restart', item | default('no item')] }}"}
- name: listener
  listen: topic
  set_fact: {trail: "{{ trail + ['listener'] }}"}
