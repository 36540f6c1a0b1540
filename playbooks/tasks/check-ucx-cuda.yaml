# Sets ucx_lacks_cuda, so that a sweep with a distribution's UCX uses host memory and does not fail on every pair.
# A UCX that a variable names, or that set-up has installed, is taken to have CUDA.

- when:
    - all_have_gpus and sweep_tool | default('ucx_perftest') == 'ucx_perftest'
    - conda_env is not defined and mpi_module is not defined
    - ucx_perftest_path is not defined and ucx_perftest_command_prefix is not defined
  block:
    - name: Ask UCX what it supports
      ansible.builtin.shell: test ! -d ~/miniforge3/envs && "$(dirname "$(command -v ucx_perftest)")/ucx_info" -d
      register: ucx_devices
      changed_when: false
      failed_when: false
      check_mode: false

    - name: Note whether any node's UCX lacks CUDA
      vars:
        answers: "{{ ansible_play_hosts | map('extract', hostvars) | selectattr('ucx_devices.rc', 'defined') | map(attribute='ucx_devices') | list }}"
      ansible.builtin.set_fact:
        ucx_lacks_cuda: "{{ answers | selectattr('rc', 'eq', 0) | rejectattr('stdout', 'search', 'cuda') | list | length > 0 }}"
