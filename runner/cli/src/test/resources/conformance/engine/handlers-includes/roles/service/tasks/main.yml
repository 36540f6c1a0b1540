- debug: {msg: change}
  changed_when: true
  notify: [restart, topic]
