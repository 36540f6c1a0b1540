# Fails if the environment could not be made, and installs none of it. conda_environment_cuda is the CUDA to come.

- ansible.builtin.import_tasks: wanted.yaml

- name: Solve the environment {{ conda_environment_name }}
  ansible.builtin.script: >-
    create.sh --solve {{ ([conda_environment_cuda, miniforge_prefix, conda_environment_name] + conda_environment_channels)
    | map('string') | map('quote') | join(' ') }}
  changed_when: false
