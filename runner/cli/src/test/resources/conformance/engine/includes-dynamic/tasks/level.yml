- set_fact: {trail: "{{ trail + [level] }}"}
  vars: {level: task}
