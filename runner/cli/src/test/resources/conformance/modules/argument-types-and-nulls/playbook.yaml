# A null is judged by the option's type, its choices, and whether it is required or has a default.
- hosts: all
  gather_facts: false
  tasks:
    - include_tasks: try.yaml
      loop:
        - {type: str, required: true}
        - {type: str}
        - {type: str, default: a}
        - {type: int}
        - {type: int, required: true}
        - {type: list, required: true}
        - {type: list}
        - {type: dict, required: true}
        - {type: bool, default: true}
        - {type: raw, default: 3}
        - {type: raw, required: true, choices: [a]}
        - {type: raw, choices: [a]}
        - {type: path, required: true}
        - {type: float, required: true}
        - {type: json, required: true}
        - {type: jsonarg}
        - {type: bytes, required: true}
        - {required: true}
    - validate_argument_spec:
        argument_spec: {v: "{{ item.0 }}"}
        provided_arguments: {v: "{{ item.1 }}"}
      loop:
        - [{type: list, elements: raw}, [null]]
        - [{type: list, elements: str}, [null]]
        - [{type: list, elements: int}, [null]]
        - [{type: dict, options: {k: {type: raw, required: true}}}, {k: null}]
        - [{type: dict, options: {k: {type: int, required: true}}}, {k: null}]
        - [{type: dict, options: {k: {type: raw, required: true}}}, {}]
        - [{type: dict, options: {k: {type: raw, required: true}}}, null]
        - [{type: list, elements: dict, options: {k: {type: raw, required: true}}}, [{k: null}]]
        - [{type: int}, ""]
        - [{type: list}, ""]
        - [{type: dict}, ""]
        - [{type: bool}, ""]
      register: nested
      ignore_errors: true
    - copy: {dest: "{{ out }}/refused.json", content: "{{ [refused, nested.results | map(attribute='failed')] | to_json }}"}
