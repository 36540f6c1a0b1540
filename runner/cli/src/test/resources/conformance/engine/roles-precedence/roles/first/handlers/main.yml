- name: first changed
  set_fact: {trail: "{{ trail + ['handler', zero, five] }}"}
