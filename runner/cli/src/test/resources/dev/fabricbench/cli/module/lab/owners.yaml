- hosts: nodes
  gather_facts: false
  become: true
  tasks:
    - {group: {name: hpc, gid: 4200}, register: group}
    - user: {name: slurm, uid: 4201, groups: hpc, shell: /bin/sh, password: $6$salt$hash, create_home: false}
      register: user
    - {user: {name: slurm, uid: 4201, groups: [hpc], password: $6$salt$hash, create_home: false}, register: user_again}
    - {file: {path: /tmp/owned/a, state: directory, owner: slurm, group: hpc, mode: "2775"}, register: folder}
    - {copy: {content: "one\n", dest: /tmp/owned/a/tool, owner: guest, group: "4200", mode: "0750"}}
    - {copy: {content: "", dest: /tmp/owned/a/setuid, owner: guest, group: hpc, mode: "4750"}, register: copied}
    - {lineinfile: {path: /tmp/owned/a/tool, line: two}, register: edited}
    - {lineinfile: {path: /tmp/owned/a/own, line: mine, create: true}, become_user: slurm, register: own}
    - {file: {path: /tmp/owned/a/own, owner: nobody-here}, register: unknown, ignore_errors: true}
    - {slurp: {src: /etc/shadow}, become_user: guest, register: denied, ignore_errors: true}
    - {shell: "id -un; echo $HOME; id slurm; stat -c '%n %U %G %a' /tmp/owned /tmp/owned/a /tmp/owned/a/*", register: seen}
    - import_tasks: report.yaml
      vars:
        results: "{{ [group, user, user_again, folder, copied, edited, own, unknown, denied] }}"
        report:
          changed: "{{ results | map(attribute='changed') }}"
          failed: "{{ results | map(attribute='failed') }}"
          values: "{{ [group.gid, user.uid, user.home, folder.owner, copied.group, copied.mode] }}"
          seen: "{{ seen.stdout_lines }}"
