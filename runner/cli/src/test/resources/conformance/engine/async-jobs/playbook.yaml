- hosts: a
  gather_facts: false
  tasks:
    - command: echo {{ item }}
      async: 30
      poll: 0
      loop: [one, two]
      register: jobs
    - async_status: {jid: "{{ item.ansible_job_id }}"}
      loop: "{{ jobs.results }}"
      register: done
      until: done is finished
      retries: 60
      delay: 1
    - set_fact: {trail: "{{ trail + [done.results | map(attribute='stdout'), jobs.results | map(attribute='started')] }}"}
    - shell: echo oops; exit 3
      async: 30
      poll: 1
      register: r
      failed_when: r.rc != 3
    - set_fact: {trail: "{{ trail + [r.stdout, r.finished] }}"}

- name: Write what each host did
  hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        content: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'trail'))) | to_json }}"
        dest: "{{ out }}/trail.json"
        mode: "0644"
