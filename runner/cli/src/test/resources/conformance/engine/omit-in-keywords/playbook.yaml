# omit in place of a keyword's value, of all arguments, and of an entry of the environment.
- hosts: all
  gather_facts: false
  vars: {absent: "{{ omit }}"}
  tasks:
    - {ping: "{{ absent }}", ignore_errors: true}
    - {ping: {}, delegate_to: "{{ omit }}", timeout: "{{ omit }}", retries: "{{ omit }}", notify: "{{ omit }}", ignore_errors: true}
    - {debug: {msg: "{{ omit }}"}, ignore_errors: true}
    - shell: echo "${A-unset} ${B-unset}" > {{ out }}/environment.txt
      environment: [{A: "{{ omit }}", B: b}, "{{ omit }}"]
    - {debug: {msg: "{{ item }}"}, loop: [1, "{{ omit }}"], register: looped}
    - {debug: {}, loop: "{{ omit }}", ignore_errors: true}
    - {debug: {}, loop: [1], loop_control: {label: "{{ omit }}"}, ignore_errors: true}
    - {set_fact: {kept: 1, dropped: "{{ omit }}"}, ignore_errors: true}
    - {debug: {msg: "x{{ omit }}"}, ignore_errors: true}
    - copy: {content: "{{ looped.results | length }} {{ dropped is defined }}\n", dest: "{{ out }}/values.txt"}
