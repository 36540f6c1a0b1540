- hosts: a
  gather_facts: false
  vars:
    whole: {content: whole, dest: "{{ out }}/whole"}
  module_defaults:
    ansible.builtin.copy: {mode: "0600"}
  environment: {OUTER: play, BOTH: play}
  tasks:
    - copy: content="two words\n" dest={{ out }}/pairs
    - copy: "{{ whole }}"
    - copy: {mode: "0640", dest: "{{ out }}/args"}
      args: {content: args, mode: "0604"}
    - action: copy content=action dest={{ out }}/action
    - action: {module: copy, content: module, dest: "{{ out }}/module"}
    - copy: {content: omitted, dest: "{{ out }}/omitted", mode: "{{ omit }}"}
    - shell: A=1 printenv A OUTER BOTH NUMBER chdir={{ out }}
      environment: [{BOTH: task}, {NUMBER: 4}]
      register: r
    - set_fact: text=5 flag=yes listed={{ [1] }} quoted='a b'
    - set_fact: {trail: "{{ trail + [r.stdout_lines, r.cmd, text, flag, listed, quoted] }}"}
    - shell: |
        echo one \
          two
          echo  "three   four"
      register: r
    - set_fact: {trail: "{{ trail + [r.stdout_lines, r.cmd] }}"}
    - shell: !unsafe echo '{{ raw }}'
      register: r
    - set_fact: {trail: "{{ trail + [r.stdout] }}"}
    - command: sleep 20
      timeout: 1
      ignore_errors: true
      register: r
    - set_fact: {trail: "{{ trail + [r.failed, r is timedout] }}"}
    - command: "true"
      check_mode: true
      register: r
    - set_fact: {trail: "{{ trail + [r.skipped, ansible_check_mode] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
