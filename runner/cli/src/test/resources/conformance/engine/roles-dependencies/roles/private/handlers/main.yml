- name: private handler
  set_fact: {trail: "{{ trail + ['private handler'] }}"}
