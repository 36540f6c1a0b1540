- name: imported
  set_fact: {trail: "{{ trail + ['imported'] }}"}
