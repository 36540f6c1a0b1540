# What the hosts see in a rescue that any_errors_fatal has sent them to.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      rescue:
        - copy: {dest: "{{ out }}/{{inventory_hostname}}.json", content: "{{ [ansible_play_hosts, ansible_failed_task is defined] | to_json }}"}
    - meta: end_host
      when: inventory_hostname == 'n2'
    - shell: echo after >> {{ out }}/{{ inventory_hostname }}.log
