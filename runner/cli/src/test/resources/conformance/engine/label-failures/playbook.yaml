# A label that is undefined fails a skipped item too, and an include. Other mistakes in it fail the task.
- hosts: all
  gather_facts: false
  tasks:
    - {debug: {}, when: false, loop: [1], loop_control: {label: "{{ absent }}"}, register: skipped, ignore_errors: true}
    - {debug: {}, loop: [1, 0, 2], loop_control: {label: "{{ 1 // item }}"}, register: broken, ignore_errors: true}
    - copy:
        content: "{{ [skipped is failed, skipped.results | length, broken is failed, broken.results is defined] | to_json }}"
        dest: "{{ out }}/values.json"
    - {include_tasks: more.yaml, loop: [{a: 1}, {}], loop_control: {label: "{{ item.a }}"}, ignore_errors: true}
    - {include_tasks: more.yaml, loop: [{a: 1}, {}], loop_control: {label: "{{ item.a }}"}}
