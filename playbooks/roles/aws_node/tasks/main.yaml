- ansible.builtin.import_tasks: base.yaml

- name: See that the conda environment can be solved, before the long installs
  when: aws_wants_conda | bool and not ansible_check_mode
  ansible.builtin.include_role:
    name: conda_environment
    tasks_from: solve
  vars:
    conda_environment_name: "{{ aws_conda_name }}"
    conda_environment_packages: "{{ aws_conda_packages }}"
    conda_environment_channels: "{{ aws_conda_channels }}"
    conda_environment_cuda: "{{ cuda_version if aws_gpus | int > 0 else '' }}"

# The EFA installer builds efa_nv_peermem against the NVIDIA driver, so that comes first.
- ansible.builtin.import_role:
    name: cuda
  vars:
    cuda_needs_fabric_manager: "{{ aws_has_nvswitch }}"
  when: aws_gpus | int > 0

- ansible.builtin.import_role:
    name: efa

- ansible.builtin.import_role:
    name: memlock
  tags: memlock

- ansible.builtin.import_tasks: software.yaml

- name: Start the drivers and check them
  when: not ansible_check_mode # A dry run has installed nothing to check.
  block:
    - ansible.builtin.import_tasks: drivers.yaml
    - ansible.builtin.import_tasks: verify.yaml
