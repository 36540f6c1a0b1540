- set_fact: {trail: "{{ trail + [outer, item] }}"}
  loop: [x]
- set_fact: {trail: "{{ trail + [item] }}"}
