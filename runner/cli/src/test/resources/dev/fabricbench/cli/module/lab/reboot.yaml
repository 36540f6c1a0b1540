- hosts: nodes
  gather_facts: false
  tasks:
    - {command: cat /proc/sys/kernel/random/boot_id, register: before}
    - {reboot: {reboot_timeout: 200}, become: true, register: reboot}
    - wait_for_connection:
    - {command: cat /proc/sys/kernel/random/boot_id, register: after}
    - import_tasks: report.yaml
      vars:
        report: "{{ [reboot.changed, reboot.rebooted, before.stdout != after.stdout] }}"
