# Sets in_lab, which makes the benchmarks do less. It does nothing on a real cluster, and a copy of a playbook can leave it out.

- when: target == 'lab' if target is defined else ansible_host | default('') == '127.0.0.1'
  block:
    - name: Read the limit on a lab's link
      ansible.builtin.shell: ip -d link show dev ib0 | grep -qw veth && echo veth && tc qdisc show dev ib0 && tc class show dev ib0
      register: lab_link
      changed_when: false
      failed_when: false
      check_mode: false
      ignore_unreachable: true

    # Real nodes behind SSH tunnels are at 127.0.0.1 too, but only a lab's ib0 is a veth.
    - name: Note whether the nodes are a lab's
      vars:
        links: "{{ ansible_play_hosts | map('extract', hostvars, 'lab_link') | map(attribute='stdout', default='') | list }}"
      ansible.builtin.set_fact:
        in_lab: "{{ links | select('match', 'veth') | list | length > 0 }}"
        lab_links: "{{ links }}"
      run_once: true
