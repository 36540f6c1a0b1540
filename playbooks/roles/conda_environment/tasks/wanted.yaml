- name: Write what the environment is to hold
  ansible.builtin.copy:
    dest: "{{ miniforge_prefix }}/{{ conda_environment_name }}.wanted"
    content: "{{ lookup('file', conda_lock) if conda_lock is defined else conda_environment_packages | join('\n') }}\n"
    mode: "0644"
