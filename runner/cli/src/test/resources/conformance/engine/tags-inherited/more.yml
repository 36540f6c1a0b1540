- set_fact: {trail: "{{ trail + ['plain'] }}"}
- set_fact: {trail: "{{ trail + ['own tag'] }}"}
  tags: wanted
