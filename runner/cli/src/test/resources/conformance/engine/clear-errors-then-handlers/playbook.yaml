# A host whose errors were cleared runs its handlers, its post_tasks, and the rest of its role.
- hosts: all
  gather_facts: false
  roles: [flaky]
  post_tasks:
    - shell: echo post >> {{ out }}/{{ inventory_hostname }}.log
  handlers:
    - name: note
      shell: echo handler >> {{ out }}/{{ inventory_hostname }}.log
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo next >> {{ out }}/{{ inventory_hostname }}.log
