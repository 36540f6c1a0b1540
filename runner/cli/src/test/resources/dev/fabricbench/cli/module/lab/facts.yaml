- hosts: nodes
  vars:
    names: [distribution, distribution_version, distribution_major_version, distribution_release, os_family, pkg_mgr,
            system, kernel, kernel_version, architecture, machine, userspace_bits, hostname, nodename, fqdn, domain,
            processor, processor_count, processor_cores, processor_threads_per_core, processor_vcpus, processor_nproc,
            memtotal_mb, swaptotal_mb, user_id, user_uid, user_gid, user_dir, user_shell, real_user_id, fips,
            ansible_local, ssh_host_key_ed25519_public, default_ipv4]
    report:
      plain: "{{ ansible_facts | dict2items | selectattr('key', 'in', names) | items2dict }}"
      addresses: "{{ ansible_facts.all_ipv4_addresses | sort }}"
      interfaces: "{{ ansible_facts.interfaces | sort }}"
      ib0: "{{ ['device', 'active', 'ipv4', 'macaddress', 'mtu', 'type'] | map('extract', ansible_facts.ib0) }}"
      mounts: "{{ ansible_facts.mounts | map(attribute='mount') | unique | sort }}"
      home: "{{ ansible_facts.env.HOME }}"
      time: "{{ [ansible_facts.date_time.keys() | sort, ansible_facts.date_time.tz_offset] }}"
  tasks:
    - import_tasks: report.yaml
