- validate_argument_spec:
    argument_spec: {v: "{{ item }}"}
    provided_arguments: {v: null}
  register: r
  ignore_errors: true
- set_fact: {refused: "{{ refused | default([]) + [[item, r is failed]] }}"}
