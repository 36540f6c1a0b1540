argument_specs:
  main:
    options:
      ranks: {type: int, required: true}
      path: {choices: [tcp, rdma]}
      sizes: {type: list, elements: int}
