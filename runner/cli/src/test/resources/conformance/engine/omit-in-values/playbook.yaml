# omit inside lists, mappings, text, facts, loops and the arguments of includes.
- hosts: all
  gather_facts: false
  ignore_errors: true
  vars: {gone: "{{ omit }}", holder: {a: "{{ omit }}", b: [1, "{{ omit }}"]}}
  tasks:
    - set_fact: {x: "{{ omit }}", y: [1, "{{ omit }}"], z: {k: "{{ gone }}", l: 1}}
    - copy: {dest: "{{ out }}/facts.json", content: "{{ [x is defined, y, z] | to_json }}"}
    - copy: {dest: "{{ out }}/holder.json", content: "{{ holder | to_json }}"}
    - debug: {var: holder}
      register: r
    - copy: {dest: "{{ out }}/shown.json", content: "{{ r.holder | to_json }}"}
    - debug: {msg: "{{ omit }}"}
      register: r
    - copy: {dest: "{{ out }}/msg.json", content: "{{ r.msg | to_json }}"}
    - debug: "{{ omit }}"
    - ping: "{{ omit }}"
    - ping:
      args: "{{ gone }}"
    - copy: {content: "a{{ omit }}b", dest: "{{ out }}/text"}
    - shell: echo {{item}} >> {{ out }}/{{ inventory_hostname }}.log
      loop: [a, "{{ omit }}", b]
    - shell: echo whole >> {{ out }}/{{ inventory_hostname }}.log
      loop: "{{ omit }}"
    - copy: {dest: "{{ out }}/tests.json", content: "{{ [gone is defined, gone == omit, gone is sameas omit] | to_json }}"}
    - copy: {dest: "{{ out }}/default.json", content: "{{ gone | default('d') | to_json }}"}
    - shell: echo "${A-unset}" > {{ out }}/env
      environment: {A: "{{ omit }}"}
    - include_role: {name: r, tasks_from: "{{ omit }}"}
    - command: {argv: [touch, "{{ omit }}", "{{ out }}/argv"]}
    - template: {src: t.j2, dest: "{{ out }}/t"}
    - debug: {var: "{{ omit }}"}
    - debug: {var: omit}
    - shell: echo when >> {{ out }}/{{ inventory_hostname }}.log
      when: omit
    - file: {path: "{{ out }}/d", state: directory, mode: "{{ omit }}"}
      module_defaults: {file: {mode: "0700"}}
    - assert: {that: true, fail_msg: "{{ gone }}"}
