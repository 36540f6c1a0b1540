#cloud-config
write_files:
  - path: /usr/local/sbin/fabricbench-deadline
    permissions: "0755"
    encoding: b64
    content: ${script}
  - path: /etc/systemd/system/fabricbench-deadline.service
    content: |
      [Unit]
      Description=Power off if the fabricbench deadline has passed
      [Service]
      Type=oneshot
      ExecStart=/usr/local/sbin/fabricbench-deadline http://169.254.169.254 ${tag} ${confirmed} ${grace} /var/lib/fabricbench-confirmed
  - path: /etc/systemd/system/fabricbench-deadline.timer
    content: |
      [Unit]
      Description=Watch the fabricbench deadline
      [Timer]
      OnCalendar=*:0/5
      [Install]
      WantedBy=timers.target
runcmd:
  - [systemctl, enable, --now, --no-block, fabricbench-deadline.timer]
