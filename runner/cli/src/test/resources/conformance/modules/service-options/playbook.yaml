# service hands on what systemd has, and drops what only other managers have. The systemctl here is a stand-in.
- hosts: all
  gather_facts: false
  environment: {PATH: "{{ out }}/bin:/usr/bin:/bin"}
  ignore_errors: true
  tasks:
    - file: {path: "{{ out }}/bin", state: directory}
    - copy:
        dest: "{{ out }}/bin/systemctl"
        mode: "0755"
        content: |
          #!/bin/sh
          for word; do
            case $word in daemon-reload | daemon-reexec | restart | reload | stop | mask | disable | --no-block) echo "$word" >> {{ out }}/calls ;; esac
          done
          case "$*" in
            *show*) printf 'Id=pretend.service\nLoadState=loaded\nActiveState=active\nSubState=running\nUnitFileState=enabled\n' ;;
            *is-active*) echo active ;;
            *is-enabled*) echo enabled ;;
          esac
    - service: {daemon_reload: true, use: systemd}
    - service: {name: pretend, state: restarted, daemon-reload: true, use: systemd}
    - service: {name: pretend, state: reloaded, daemon_reexec: true, use: systemd}
    - service: {name: pretend, masked: true, use: systemd}
    - service: {name: pretend, state: stopped, sleep: 1, pattern: a, runlevel: default, arguments: b, use: systemd}
    - service: {name: pretend, enabled: false, scope: system, use: ansible.builtin.systemd}
    - service: {unit: pretend, state: started, use: systemd_service}
    - service: {name: pretend, use: systemd}
      register: r
    - systemd_service: {service: pretend}
      register: s
    - copy: {dest: "{{ out }}/status.json", content: "{{ [r.status.ActiveState, s.status.SubState, s.name, s.changed] | to_json }}"}
