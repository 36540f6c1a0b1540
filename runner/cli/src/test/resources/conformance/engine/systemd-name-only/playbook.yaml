# systemd with only a name gives the unit's status, and service needs no name to reload systemd. The systemctl is a stand-in.
- hosts: all
  gather_facts: false
  environment: {PATH: "{{ out }}:/usr/bin:/bin"}
  tasks:
    - copy:
        dest: "{{ out }}/systemctl"
        mode: "0755"
        content: |
          #!/bin/sh
          case "$*" in *show*) printf 'LoadState=loaded\nActiveState=active\n' ;; esac
    - {systemd: {name: pretend}, register: unit}
    - service: {daemon_reload: true, use: systemd}
    - service: {name: pretend, state: started, sleep: 2, no_block: true, use: systemd}
    - copy: {content: "{{ unit.status.ActiveState }}\n", dest: "{{ out }}/state.txt"}
