- block:
    - meta: end_role
      when: inventory_hostname == 'b'
  always:
    - set_fact: {trail: "{{ trail + ['always in role'] }}"}
- set_fact: {trail: "{{ trail + ['rest of role'] }}"}
