#!/bin/sh
# Makes a lab node look like a new instance. Usage: image.sh GPUS
set -eu
state=/opt/stand-ins
mkdir -p $state/bin $state/modules $state/packages $state/sys/bus/pci/devices
cp "${0%/*}"/*.sh $state
chmod +x $state/*.sh
for program in cloud-init dpkg dpkg-query apt-get modinfo modprobe nvidia-smi systemctl; do
    ln -s ../system.sh "$state/bin/$program"
done
echo "export PATH=$state/bin:\$PATH" >~/.bashrc
echo 1 >$state/nightly

# Loaded modules live in memory that a reboot clears. The kernel's own efa is older than the installer's.
ln -s /dev/shm $state/sys/module
mkdir /dev/shm/efa
echo 2.0.0 >/dev/shm/efa/version
echo "2.0.0 Dual BSD/GPL" >$state/modules/efa

for gpu in $(seq "$1"); do
    device=$state/sys/bus/pci/devices/0000:0$gpu:00.0
    mkdir "$device"
    echo 0x10de >"$device/vendor"
    echo 0x030200 >"$device/class"
done
