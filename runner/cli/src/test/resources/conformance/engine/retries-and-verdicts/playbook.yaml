- hosts: a
  gather_facts: false
  tasks:
    - fail:
      retries: 2
      delay: 0
      ignore_errors: true
      register: r
    - set_fact: {trail: "{{ trail + [r.attempts, r.failed] }}"}
    - debug: {msg: x}
      until: r.attempts == 3
      delay: 0
      register: r
    - set_fact: {trail: "{{ trail + [r] }}"}
    - debug: {msg: x}
      until: false
      retries: 0
      register: r
    - set_fact: {trail: "{{ trail + [r] }}"}
    - debug: {msg: x}
      until: false
      retries: 1
      delay: 0
      failed_when: false
      ignore_errors: true
      register: r
    - set_fact: {trail: "{{ trail + [r.attempts, r.failed, r.failed_when_result] }}"}
    - debug: {msg: "{{ missing }}"}
      failed_when: false
      ignore_errors: true
      register: r
    - set_fact: {trail: "{{ trail + [r.failed, r.changed] }}"}
    - debug: {msg: x}
      changed_when: missing
      ignore_errors: true
      register: r
    - set_fact: {trail: "{{ trail + [r.failed, r.changed_when_result is string] }}"}
    - debug: {msg: x}
      failed_when: [true, false]
      changed_when: [true, r.msg == 'x']
      register: r
    - set_fact: {trail: "{{ trail + [r] }}"}
    - debug: {msg: x}
      when: [true, 1 == 2, missing]
      register: r
    - set_fact: {trail: "{{ trail + [r] }}"}
    - set_fact: {mine: 4}
      changed_when: mine == 4
    - debug: {msg: secret}
      no_log: true
      register: r
    - set_fact: {trail: "{{ trail + [r] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
