- name: guarded
  set_fact: {trail: "{{ trail + ['guarded'] }}"}
