# Makes the environment conda_environment_name, from conda_environment_packages and _channels or from conda_lock.

- name: Note where the environment is
  ansible.builtin.set_fact:
    conda_environment_prefix: "{{ miniforge_prefix }}/envs/{{ conda_environment_name }}"

- name: Make the environment {{ conda_environment_name }}
  when: not ansible_check_mode
  block:
    - ansible.builtin.import_tasks: wanted.yaml

    - name: Install it
      ansible.builtin.script: >-
        create.sh {{ ([miniforge_prefix, conda_environment_name] + conda_environment_channels) | map('quote') | join(' ') }}
      register: conda_environment_creation
      changed_when: "'creating' in conda_environment_creation.stdout"

    - name: List its exact packages
      ansible.builtin.command:
        argv: ["{{ miniforge_prefix }}/bin/conda", list, --explicit, --md5, --prefix, "{{ conda_environment_prefix }}"]
      register: conda_environment_list
      changed_when: false

    # The file belongs to the results, so writing it is no change to a node.
    - name: Save that list with the results
      run_once: true
      delegate_to: localhost
      become: false
      ansible.builtin.copy:
        dest: "{{ conda_environment_lock }}"
        content: "{{ conda_environment_list.stdout }}\n"
        mode: "0644"
      changed_when: false

    # Nightly packages can change between two nodes' solves.
    - name: Check that every node has the same packages
      vars:
        first: "{{ ansible_play_hosts | first }}"
        theirs: "{{ hostvars[first].conda_environment_list.stdout_lines | reject('match', '#') | list }}"
        differences: "{{ conda_environment_list.stdout_lines | reject('match', '#') | list | symmetric_difference(theirs) }}"
      when: differences | length > 0
      ansible.builtin.fail:
        msg: >-
          The environment {{ conda_environment_name }} differs from that of {{ first }} in
          {{ differences | map('regex_replace', '.*/|#.*', '') | sort | join(', ') }}.
          Run again with -e conda_lock={{ conda_environment_lock }}
