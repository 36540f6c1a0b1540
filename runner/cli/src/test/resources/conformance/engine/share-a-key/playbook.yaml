- hosts: all
  gather_facts: false
  tasks:
    - shell: echo key-{{ inventory_hostname }}-{{ rack }}
      register: key
      delegate_to: "{{ groups.head | first }}"
      run_once: true
      when: inventory_hostname in groups.head
    - set_fact: {mine: "{{ rack }}", via: "{{ ansible_host | default('U') }}"}
      delegate_to: "{{ item }}"
      delegate_facts: true
      with_items: "{{ groups.compute }}"
      when: "'head' in group_names"
    - set_fact: {index: "{{ groups.all.index(inventory_hostname) + 1 }}", first: "{{ inventory_hostname == ansible_play_hosts[0] }}"}
    - set_fact: {once: "{{ inventory_hostname }}"}
      run_once: true
      delegate_to: localhost
    - local_action: command echo {{ rack }}
      register: local
    - copy:
        dest: "{{ out }}/{{inventory_hostname}}.json"
        mode: "0644"
        content: >-
          {{ [key.stdout, mine | default('U'), via | default('U'), index, first, once, local.stdout, hostvars | length, hostvars.values() | selectattr('mine', 'defined') | map(attribute='inventory_hostname') | list, hostvars.localhost.once | default('U'), 'localhost' in hostvars, hostvars | dict2items | map(attribute='key'), ansible_host, group_names, inventory_hostname_short] | to_json }}
