#!/bin/sh
# As root on a lab node: configures Slurm and starts its daemons. Usage: start-slurm.sh NODE_COUNT MUNGE_KEY
set -eu
mkdir -p /etc/slurm /etc/munge /run/munge /var/spool/slurmd /var/spool/slurmctld
(umask 077 && printf %s "$2" >/etc/munge/munge.key)

cat >/etc/slurm/slurm.conf <<EOF
ClusterName=lab
SlurmctldHost=node1
StateSaveLocation=/var/spool/slurmctld
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MessageTimeout=30
ReturnToService=2
GresTypes=gpu
NodeName=node[1-$1] CPUs=4 Gres=gpu:made_up:2
PartitionName=lab Nodes=ALL Default=YES
EOF
# Two devices stand in for GPUs, so that Slurm hands them out and sets CUDA_VISIBLE_DEVICES.
printf 'Name=gpu Type=made_up File=/dev/%s\n' zero full >/etc/slurm/gres.conf
# Without this, slurmd looks for systemd and exits.
echo CgroupPlugin=cgroup/v1 >/etc/slurm/cgroup.conf

exec </dev/null >/dev/null
munged --force --log-file /var/log/munged.log --seed-file /run/munge/seed
[ "$(uname -n)" != node1 ] || slurmctld -L /var/log/slurmctld.log
slurmd -L /var/log/slurmd.log
