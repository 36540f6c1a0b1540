# An entry that needs ansible_env is left out while that is undefined. Any other undefined name fails the task.
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo "${A-unset} $B" > {{ out }}/values.txt
      environment: {A: "{{ ansible_env.HOME }}", B: b}
    - {command: "true", environment: {A: "{{ absent }}"}, ignore_errors: true}
    - {setup: {gather_subset: min}, environment: {A: "{{ absent }}"}, ignore_errors: true}
    - {meta: clear_facts}
    - {setup: {gather_subset: min}, environment: {A: "{{ ansible_facts.env.HOME }}"}, ignore_errors: true}
    - {command: "true", environment: text, ignore_errors: true}
