# Adding and removing keys beside authorities, revoked keys, other types and other names.
- hosts: all
  gather_facts: false
  vars:
    k1: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB
    k2: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgIC
    k3: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMD
    changes:
      - {key: "@revoked a.test {{ k2 }}", state: absent}
      - {key: "@cert-authority a.test {{ k1 }}", state: absent}
      - {key: "@cert-authority a.test {{ k2 }}", state: present}
      - {key: "a.test {{ k2 }}", state: present}
      - {key: "a.test {{ k2 }}", state: absent}
      - {key: "a.test {{ k3 }}", state: absent}
      - {state: absent}
  tasks:
    - copy:
        dest: "{{ out }}/k{{ index }}"
        content: |
          # kept
          @cert-authority a.test {{ k1 }}
          @cert-authority a.test {{ k2 }}
          @revoked a.test {{ k1 }}
          @revoked a.test {{ k2 }}
          a.test {{ k3 }}
          b.test {{ k3 }}
      loop: "{{ changes }}"
      loop_control: {index_var: index}
    - known_hosts: {path: "{{ out }}/k{{ index }}", name: a.test, key: "{{ item.key | default(omit) }}", state: "{{ item.state }}"}
      loop: "{{ changes }}"
      loop_control: {index_var: index}
      register: r
    - shell: rm -f {{ out }}/*.old
    - copy: {dest: "{{ out }}/changed.json", content: "{{ r.results | map(attribute='changed') | to_json }}"}
