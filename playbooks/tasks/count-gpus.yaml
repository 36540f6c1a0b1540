# Sets fewest_gpus, and the least memory of a GPU and of the host for each GPU, in MiB (0 if unknown).
# It stops the play unless every node has a GPU.

# Without cgroups, nvidia-smi also lists those that a Slurm job does not have.
- name: Count the GPUs
  ansible.builtin.shell: nvidia-smi -L | grep -c {{ '-m ' ~ slurm_gpus if slurm_gpus is defined else '' }} '^GPU'
  register: gpu_count
  changed_when: false
  failed_when: false
  check_mode: false

- name: Require GPUs
  when: gpu_count.rc != 0 and not ansible_check_mode
  ansible.builtin.fail:
    msg: nvidia-smi lists no GPU here. Nodes without GPUs can run the playbooks imb and ucx-perftest.

- name: Use as many on every node
  ansible.builtin.set_fact:
    fewest_gpus: "{{ [1, ansible_play_hosts | map('extract', hostvars, ['gpu_count', 'stdout']) | map('int') | min] | max }}"

- name: Read the memory of the GPUs and of the host
  ansible.builtin.shell: >-
    nvidia-smi --query-gpu=memory.total --format=csv,noheader,nounits | sort -n | sed -n '1s/^/gpu=/p';
    echo "host=$(($(sed -n 's/^MemTotal: *\([0-9]*\) kB/\1/p' /proc/meminfo) / 1024 / $(nvidia-smi -L | grep -c '^GPU')))"
  register: gpu_memory
  changed_when: false
  failed_when: false
  check_mode: false

- name: Size the work for the smallest
  vars:
    answers: "{{ ansible_play_hosts | map('extract', hostvars, ['gpu_memory', 'stdout']) | join(' ') }}"
  ansible.builtin.set_fact:
    least_gpu_mib: "{{ (answers | regex_findall('gpu=([0-9]+)') | map('int') | list or [0]) | min }}"
    least_host_mib: "{{ (answers | regex_findall('host=([0-9]+)') | map('int') | list or [0]) | min }}"
