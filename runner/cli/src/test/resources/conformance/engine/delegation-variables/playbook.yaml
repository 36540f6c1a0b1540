- hosts: all
  gather_facts: false
  vars:
    seen: "{{ [inventory_hostname, ansible_host | default('U'), ansible_user | default('U'), ansible_port | default('U'), ansible_connection | default('U')] }}"
  tasks:
    - set_fact: {all: "{{ all | default([]) + [[item] + seen] }}"}
      delegate_to: "{{ item }}"
      loop: [named, bare, localhost]
    - set_fact: {own: "{{ seen }}"}
    - set_fact: {user: "{{ seen }}"}
      remote_user: carol
      port: 2200
    - copy:
        dest: "{{ out }}/{{inventory_hostname}}.json"
        mode: "0644"
        content: >-
          {{ [all, own, user, hostvars.bare.ansible_host | default('U')] | to_json }}
