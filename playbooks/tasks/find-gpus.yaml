# Sets all_have_gpus. As a first task it also finds the nodes that answer: one that drops out here is named by the
# sweep, while during set-up it would end the run.

- name: Look for GPUs
  ansible.builtin.shell: nvidia-smi -L | grep '^GPU'
  register: gpu_list
  changed_when: false
  failed_when: false
  check_mode: false

- name: Note whether every node has one
  ansible.builtin.set_fact:
    all_have_gpus: "{{ ansible_play_hosts | map('extract', hostvars, ['gpu_list', 'rc']) | unique | list == [0] }}"
  run_once: true
