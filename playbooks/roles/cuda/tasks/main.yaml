- name: Look for NVIDIA's driver
  become: true
  ansible.builtin.command: modinfo --field license nvidia
  register: cuda_driver_licence
  changed_when: false
  failed_when: false
  check_mode: false

- name: Check that it is the open one
  when: cuda_driver_licence.rc == 0 and 'GPL' not in cuda_driver_licence.stdout
  ansible.builtin.fail:
    msg: >-
      This image has NVIDIA's proprietary kernel driver, which efa_nv_peermem refuses, so GPU data would be staged
      through the host. Use an image with the open driver, or with none.

# The driver comes last, so a node that has it has the rest.
- name: Install CUDA with the open driver
  when: cuda_driver_licence.rc != 0 and not ansible_check_mode
  block:
    - name: Download the key of NVIDIA's repository
      become: true
      ansible.builtin.get_url:
        url: "{{ cuda_keyring_url }}"
        dest: /opt/cuda-keyring.deb
        mode: "0644"

    - name: Add NVIDIA's repository
      become: true
      ansible.builtin.command: dpkg --install /opt/cuda-keyring.deb

    - name: Remove the download
      become: true
      ansible.builtin.file:
        path: /opt/cuda-keyring.deb
        state: absent

    - ansible.builtin.import_role:
        name: apt_packages
      vars:
        apt_packages_wanted: ["linux-headers-{{ ansible_facts.kernel }}", "{{ cuda_toolkit_package }}"]

    # NVIDIA's way to hold the driver and all its libraries to one branch. apt must have it before it chooses them.
    - when: cuda_driver_branch | string != ''
      ansible.builtin.import_role:
        name: apt_packages
      vars:
        apt_packages_wanted: ["nvidia-driver-pinning-{{ cuda_driver_branch }}"]

    # Together, as the Fabric Manager starts only beside a driver of its own version.
    - ansible.builtin.import_role:
        name: apt_packages
      vars:
        apt_packages_wanted: "{{ [cuda_driver_package] + ([cuda_fabric_manager_package] if cuda_needs_fabric_manager | bool else []) }}"
