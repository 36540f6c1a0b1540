#!/bin/sh
# Prints the lines with which other nodes trust this one, each after the name of its file. Usage: identify.sh NAME
set -e
umask 077
mkdir -p ~/.ssh
cd ~/.ssh
if [ ! -e id_ed25519 ]; then
    # Of nodes that share a home, only the first gets its key linked.
    draft=$(mktemp -d draft.XXXXXX)
    ssh-keygen -q -t ed25519 -N '' -C fabricbench -f "$draft/key"
    ln "$draft/key" id_ed25519 2>/dev/null || :
    rm -r "$draft"
fi
key=$(ssh-keygen -y -P '' -f id_ed25519)
echo "authorized_keys $key"
awk -v name="$1" '{ print "known_hosts", name, $1, $2 }' /etc/ssh/ssh_host_*_key.pub
