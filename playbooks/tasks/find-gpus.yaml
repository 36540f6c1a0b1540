# Sets all_have_gpus and gpus_lack_rdma. As a first task it also finds the nodes that answer: the sweep names one that
# drops out here as dead, and not as one whose set-up failed.

- name: Look for GPUs
  ansible.builtin.shell: nvidia-smi -L | grep '^GPU'
  register: gpu_list
  changed_when: false
  failed_when: false
  check_mode: false

- name: Note whether every node has one
  ansible.builtin.set_fact:
    all_have_gpus: "{{ ansible_play_hosts | map('extract', hostvars, ['gpu_list', 'rc']) | unique | list == [0] }}"
    # DGX Spark and GeForce cards have no GPUDirect RDMA.
    gpus_lack_rdma: "{{ ansible_play_hosts | map('extract', hostvars, 'gpu_list') | map(attribute='stdout', default='') | select('search', 'NVIDIA GB10 |GeForce') | list | length > 0 }}"
  run_once: true
