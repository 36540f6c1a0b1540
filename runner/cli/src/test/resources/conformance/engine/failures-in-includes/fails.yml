- fail:
  when: inventory_hostname == 'a' and item == 1
- set_fact: {trail: "{{ trail + [item] }}"}
