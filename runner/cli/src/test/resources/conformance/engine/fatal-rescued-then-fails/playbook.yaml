# A host that fails after any_errors_fatal has sent it through a rescue.
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - fail:
          when: inventory_hostname == 'n1'
      rescue:
        - shell: echo rescued >> {{ out }}/{{ inventory_hostname }}.log
      any_errors_fatal: true
    - fail:
      when: inventory_hostname == 'n2'
    - copy: {dest: "{{ out }}/hosts.json", content: "{{ [ansible_play_hosts, ansible_play_batch] | to_json }}"}
