# Includes, meta and set_fact may stand under "action" too, and "args" outranks the options beside it.
- hosts: all
  gather_facts: false
  tasks:
    - action: {module: copy, content: sibling, args: {content: inner, dest: "{{ out }}/1"}}
    - action: {module: include_tasks, file: a.yaml}
    - action: include_tasks a.yaml
    - action: meta noop
    - action: {module: set_fact, args: {a: 1}}
    - action: set_fact b=2
    - copy: {dest: "{{ out }}/v.json", content: "{{ [a, b] | to_json }}"}
