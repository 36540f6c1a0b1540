- import_playbook: sub/inner.yml
  vars: {imported: import}
  when: inventory_hostname != 'c'
- hosts: a
  gather_facts: false
  name: Named {{ 1 + 1 }}
  vars: {name_of: second, lazy: "{{ later }}", shade: play}
  vars_files:
    - [missing.yml, first.yml]
    - "{{ name_of }}.yml"
    - "{{ inventory_hostname }}.yml"
  tasks:
    - set_fact: {later: late}
    - set_fact: {trail: "{{ trail + [shade, tone, lazy, own, hostvars.a.shade, hostvars.b.later is defined, ansible_play_name] }}"}
    - include_vars: vars/included.yml
    - block:
        - set_fact: {trail: "{{ trail + [shade, inner, outer, uses, hostvars.a.later] }}"}
          vars: {inner: task, shade: task}
      vars: {inner: block, outer: block}
    - set_fact: {trail: "{{ trail + [ansible_run_tags, ansible_skip_tags, ansible_diff_mode, ansible_verbosity, ansible_version.major, ansible_facts] }}"}
    - set_fact: {trail: "{{ trail + [vars.tone, lookup('vars', 'tone'), hostvars.b.group_names, hostvars.b.inventory_hostname, inventory_dir | basename] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
