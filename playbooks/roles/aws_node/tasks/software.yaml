- name: Install IMB
  when: "'imb' in needs and imb_path is not defined"
  ansible.builtin.include_role:
    name: imb

- name: Install the conda environment
  when: aws_wants_conda | bool
  ansible.builtin.include_role:
    name: conda_environment
  vars:
    conda_environment_name: "{{ aws_conda_name }}"
    conda_environment_packages: "{{ aws_conda_packages }}"
    conda_environment_channels: "{{ aws_conda_channels }}"

- name: Build rapidsmpf from source
  when: rapidsmpf_from_source | bool and aws_gpus | int > 0
  ansible.builtin.include_role:
    name: rapidsmpf
