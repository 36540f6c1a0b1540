- name: Look for firewalld, which Rocky and Alma start and which blocks MPI's connections
  ansible.builtin.command: systemctl is-active --quiet firewalld
  register: azure_firewalld
  changed_when: false
  failed_when: false

- name: Read the node's addresses
  ansible.builtin.command: hostname --all-ip-addresses
  register: azure_all_addresses
  changed_when: false

- name: Let the nodes through each other's firewall
  when: azure_firewalld.rc == 0
  become: true
  vars:
    addresses: "{{ ansible_play_hosts | map('extract', hostvars, ['azure_all_addresses', 'stdout']) | join(' ') }}"
  ansible.builtin.script: trust.sh {{ addresses.split() | map('quote') | join(' ') }}
  register: azure_trusted
  changed_when: azure_trusted.stdout | trim != ''

- name: Ping every peer over InfiniBand
  vars:
    peers: "{{ ansible_play_hosts | reject('eq', inventory_hostname) | map('extract', hostvars, 'azure_address') | list }}"
  ansible.builtin.script: >-
    ping-peers.sh {{ azure_interface | quote }} {{ azure_ping_wait | int }} {{ peers | map('quote') | join(' ') }}
  changed_when: false
  # One silent node fails this on all. Doctor and a sweep can tell which it is.
  ignore_errors: "{{ install_may_fail | default(false) | bool }}"
