cuda_repository: >-
  https://developer.download.nvidia.com/compute/cuda/repos/{{ ansible_facts.distribution | lower
  }}{{ ansible_facts.distribution_version | replace('.', '') if ansible_facts.distribution == 'Ubuntu'
  else ansible_facts.distribution_major_version }}/{{ 'sbsa' if ansible_facts.architecture == 'aarch64' else 'x86_64' }}
cuda_keyring_url: "{{ cuda_repository }}/cuda-keyring_1.1-1_all.deb"
# What AWS pairs with the EFA installer that the role efa pins. With an empty branch, the driver is the newest.
cuda_version: "13.0"
cuda_driver_branch: "580"
cuda_toolkit_package: cuda-toolkit-{{ cuda_version | replace('.', '-') }}
cuda_driver_package: nvidia-open
cuda_needs_fabric_manager: false
cuda_fabric_manager_package: nvidia-fabricmanager
