# Lets the nodes log in to each other without a prompt, as mpirun needs.
# Every node writes the same content, so nodes that share a home cannot undo each other's work.

- name: Read the host name
  ansible.builtin.command: uname -n
  register: cluster_ssh_hostname
  changed_when: false
  check_mode: false

- name: Choose the name that the other nodes use
  ansible.builtin.set_fact:
    cluster_ssh_name: "{{ cluster_address | default(cluster_ssh_hostname.stdout) }}"
    cluster_ssh_key: "id_ed25519_{{ cluster_ssh_hostname.stdout.split('.')[0] }}"

# These arrive over a verified connection, which ssh-keyscan's answers would not.
- name: Read the host keys
  ansible.builtin.shell: cut -d ' ' -f 1,2 /etc/ssh/ssh_host_*_key.pub
  register: cluster_ssh_host_keys
  changed_when: false
  check_mode: false

- name: Write the host list
  ansible.builtin.template:
    src: "{{ cluster_ssh_templates }}/hostlist.j2"
    dest: "{{ cluster_ssh_hostlist }}"
    mode: "0644"
    backup: true

- name: Set up keys
  when: not ansible_check_mode # A dry run has no keys to hand out.
  block:
    - name: Make the folder for keys
      ansible.builtin.file:
        path: "{{ cluster_ssh_folder }}"
        state: directory
        mode: "0700"

    - name: Make this node's key
      ansible.builtin.command:
        argv: [ssh-keygen, -q, -t, ed25519, -N, "", -C, "fabricbench@{{ cluster_ssh_name }}", -f, "{{ cluster_ssh_key }}"]
        chdir: "{{ cluster_ssh_folder }}"
        creates: "{{ cluster_ssh_folder }}/{{ cluster_ssh_key }}"

    - name: Read its public half
      ansible.builtin.slurp:
        src: "{{ cluster_ssh_folder }}/{{ cluster_ssh_key }}.pub"
      register: cluster_ssh_public_key

    - name: Authorise the nodes to each other
      ansible.builtin.blockinfile:
        path: ~/.ssh/authorized_keys
        marker: "# {mark} fabricbench nodes"
        block: |
          {% for host in cluster_ssh_hosts %}
          {{ hostvars[host].cluster_ssh_public_key.content | b64decode | trim }}
          {% endfor %}
        create: true
        mode: go-w

    - name: Write the known hosts and the SSH settings
      ansible.builtin.template:
        src: "{{ cluster_ssh_templates }}/{{ item }}.j2"
        dest: "{{ cluster_ssh_folder }}/{{ item }}"
        mode: "0600"
      loop: [known_hosts, ssh_config]

    # Anywhere but at the top, the line would belong to one of the user's own Host blocks.
    - name: Include them from the user's SSH settings
      ansible.builtin.lineinfile:
        path: ~/.ssh/config
        line: Include {{ cluster_ssh_folder }}/ssh_config
        insertbefore: BOF
        create: true
        mode: go-w

    # Each node starts with its successor, because sshd drops a crowd that arrives at once.
    - name: Check SSH between the nodes
      vars:
        position: "{{ cluster_ssh_hosts.index(inventory_hostname) }}"
        peers: "{{ cluster_ssh_hosts[position | int + 1:] + cluster_ssh_hosts[:position | int] }}"
      ansible.builtin.command:
        cmd: xargs -I PEER ssh -n -o BatchMode=yes PEER true
        stdin: "{{ peers | map('extract', hostvars, 'cluster_ssh_name') | join('\n') }}"
      changed_when: false
      # One node that takes no login fails this on all the others. Doctor can tell which it is.
      ignore_errors: "{{ install_may_fail | default(false) | bool }}"
