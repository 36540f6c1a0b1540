- debug: {msg: x}
  wehn: true
