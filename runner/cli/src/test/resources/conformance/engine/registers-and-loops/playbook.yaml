- hosts: a
  gather_facts: false
  vars:
    users: [{name: ann, ids: [1, 2]}, {name: bob, ids: [3]}]
  tasks:
    - command: echo {{ item }}
      loop: [one, two]
      register: r
      changed_when: r.stdout == 'two'
      failed_when: r.stdout == 'one'
      ignore_errors: true
    - set_fact: {trail: "{{ trail + [r.failed, r.changed, r.results | map(attribute='failed'), r.results | map(attribute='changed'), r is failed] }}"}
    - shell: echo x >> {{ out }}/{{ item }}; wc -l < {{ out }}/{{ item }}; test $(wc -l < {{ out }}/{{ item }}) -lt 2 || rm {{ out }}/{{ item }}
      loop: [p, q]
      register: r
      until: r.stdout == '2'
      retries: "{{ 1 + 1 }}"
      delay: 0
    - set_fact: {trail: "{{ trail + [r.results | map(attribute='attempts')] }}"}
    - set_fact: {trail: "{{ trail + [item.0.name, item.1] }}"}
      with_subelements: ["{{ users }}", ids]
    - set_fact: {trail: "{{ trail + [item] }}"}
      with_sequence: start=1 end=2
    - set_fact: {trail: "{{ trail + [item] }}"}
      with_nested: [[1, 2], [x]]
    - set_fact: {trail: "{{ trail + [item] }}"}
      with_items: plain
    - set_fact: {trail: "{{ trail + [item] }}"}
      loop: [null, "{{ omit }}", {k: "{{ 1 }}"}]
    - set_fact: {trail: "{{ trail + [doubled] }}"}
      vars: {doubled: "{{ item * 2 }}"}
      loop: [1, 2]
    - include_tasks: inner.yml
      loop: [1, 2]
      loop_control: {index_var: outer}
    - debug: {msg: x}
      when: false
      register: r
    - set_fact: {trail: "{{ trail + [r is skipped, r is changed, r is success] }}"}
    - set_fact: {first: 1, second: "{{ first | default('not yet') }}"}
    - set_fact: {out: elsewhere}
    - set_fact: {trail: "{{ trail + [second, out == 'elsewhere'] }}"}
    - debug: {var: r.nothing}
    - debug: {msg: quiet, verbosity: 1}
      register: r
    - set_fact: {trail: "{{ trail + [r.skipped] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
