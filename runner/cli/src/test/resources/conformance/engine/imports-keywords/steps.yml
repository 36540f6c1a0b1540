- fail:
- shell: echo $FROM
  register: said
  changed_when: false
- debug: {msg: x}
