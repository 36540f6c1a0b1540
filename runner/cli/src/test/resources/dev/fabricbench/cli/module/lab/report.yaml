- name: Write the report
  ansible.builtin.copy:
    content: "{{ report | to_json }}"
    dest: "{{ out }}/report.json"
  delegate_to: localhost
  become: false
  vars: {ansible_connection: local}
