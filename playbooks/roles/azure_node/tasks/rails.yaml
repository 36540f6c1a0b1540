# Azure's agent puts all adapters of a node in one /16, and Linux then sends by whichever got its address first.
- name: List the addresses of a node that has several adapters
  vars:
    seconds: "{{ azure_agent_wait if azure_agent_change | default({}) is changed else 0 }}"
  ansible.builtin.script: rails.sh list {{ azure_interface | quote }} {{ seconds | int }}
  register: azure_rails
  changed_when: false

- name: Keep each adapter's traffic on that adapter
  when: azure_rails.stdout | trim != ''
  become: true
  vars:
    azure_peer_rails: >-
      {{ ansible_play_hosts | reject('eq', inventory_hostname) | map('extract', hostvars, ['azure_rails', 'stdout'])
         | map('trim') | select('match', '[0-9.,]+$') | join(' ') }}
  block:
    - name: Route by rail
      ansible.builtin.script: rails.sh route {{ azure_interface | quote }} 0 {{ azure_peer_rails }}
      register: azure_routed
      changed_when: azure_routed.stdout | trim != ''

    - name: Do so at boot too, once the agent has set the addresses again
      when: azure_agent_units.stdout | default('') != ''
      block:
        - name: Install the script that routes by rail
          ansible.builtin.copy:
            src: rails.sh
            dest: /usr/local/sbin/fabricbench-rails
            mode: "0755"

        - name: Write its unit
          ansible.builtin.template:
            src: rails.service.j2
            dest: /etc/systemd/system/fabricbench-rails.service
            mode: "0644"

        - name: Start it at boot
          ansible.builtin.systemd:
            name: fabricbench-rails
            daemon_reload: true
            enabled: true
