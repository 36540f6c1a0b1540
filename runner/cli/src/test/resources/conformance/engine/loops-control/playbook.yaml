- hosts: a
  gather_facts: false
  vars: {pairs: {x: 1, y: 2}}
  tasks:
    - set_fact: {trail: "{{ trail + [n, i, ansible_loop, ansible_loop_var, ansible_index_var] }}"}
      loop: [p, q]
      loop_control: {loop_var: n, index_var: i, extended: true, label: "{{ i }}"}
    - set_fact: {trail: "{{ trail + [item] }}"}
      loop: [1, 2, 3]
      loop_control: {break_when: item == 2}
    - debug: {msg: "{{ item }}"}
      loop: [1, 2, 3]
      when: seen is not defined or seen.msg | default(0) != 1
      register: seen
    - set_fact: {trail: "{{ trail + [seen] }}"}
    - debug: {msg: x}
      loop: []
      register: empty
    - debug: {msg: x}
      loop: [1]
      when: false
      register: none_ran
    - debug: {msg: x}
      loop: "{{ missing }}"
      when: missing is defined
      register: undefined_list
    - set_fact: {trail: "{{ trail + [empty, none_ran, undefined_list] }}"}
    - debug: {msg: x}
      loop: "{{ missing }}"
      when: item > 1
      ignore_errors: true
    - debug: {msg: x}
      loop: "{{ pairs }}"
      ignore_errors: true
      register: mapping
    - set_fact: {partly: "{{ 1 / item }}"}
      loop: [1, 0]
      ignore_errors: true
      register: broken
    - set_fact: {trail: "{{ trail + [mapping.failed, partly is defined, broken.msg, broken.failed, broken.changed, broken.results[1].item] }}"}
    - set_fact: {trail: "{{ trail + [item.key] }}"}
      with_dict: "{{ pairs }}"
    - set_fact: {trail: "{{ trail + [item] }}"}
      with_items: [[1, [2]], 3]
    - set_fact: {"name_{{ item }}": "{{ item }}"}
      loop: [u, v]
    - set_fact: {trail: "{{ trail + [name_u, name_v, item is defined] }}"}
    - fail:
      loop: [1, 2]
      when: item == 1
      ignore_errors: "{{ item == 1 }}"

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
