- hosts: nodes
  gather_facts: false
  vars: {imported: play}
  tasks:
    - set_fact: {trail: "{{ trail + [imported, playbook_dir | basename, shade, ansible_play_name] }}"}
