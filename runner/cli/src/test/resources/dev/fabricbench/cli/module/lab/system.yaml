- hosts: nodes
  gather_facts: false
  become: true
  tasks:
    - hostname: {name: node2.lab}
    - sysctl: {name: net.ipv4.tcp_sack, value: 0, sysctl_file: /etc/lab-test.conf}
    - user: {name: bench, home: /tmp/bench, generate_ssh_key: true, ssh_key_type: ed25519, password_lock: true}
      register: bench
    - authorized_key: {user: bench, key: "{{ bench.ssh_public_key }}"}
    - apt_repository: {repo: "deb [trusted=yes] file:///srv/debs ./", update_cache: false}
    - modprobe: {name: no_such_module, state: absent, persistent: present, params: size=1}
    - copy:
        dest: /etc/init.d/flag
        mode: "0755"
        content: |
          #!/bin/sh
          case $1 in start) touch /tmp/flag ;; status) test -e /tmp/flag ;; esac
    - service: {name: flag, state: started}
    - get_url: {url: "file:///etc/hostname", dest: /tmp/downloaded, owner: bench}
    - package_facts:
    - setup: {gather_subset: [network]}
      become_user: bench
    - shell: |
        uname -n
        stat -c '%U %a' /tmp/bench/.ssh /tmp/bench/.ssh/authorized_keys /tmp/downloaded
        cat /proc/sys/net/ipv4/tcp_sack /etc/apt/sources.list.d/srv_debs.list /etc/modprobe.d/no_such_module.conf
      register: seen
      changed_when: false
    - assert:
        that:
          - packages.coreutils[0].source == 'apt'
          - ansible_user_id == 'bench' and ansible_ib0.active
          - seen.stdout_lines == ['node2.lab', 'bench 700', 'bench 600', 'bench 644', '0',
            'deb [trusted=yes] file:///srv/debs ./', 'options no_such_module size=1']
