#!/bin/sh
# Stands in for AWS's installer. It can fail once, halfway.
state=/opt/stand-ins
echo "efa_installer.sh $*" >>$state/calls
mkdir -p /opt/amazon/efa/bin /opt/amazon/openmpi/bin
printf '#!/bin/sh\necho "provider: efa"\n' >/opt/amazon/efa/bin/fi_info
chmod +x /opt/amazon/efa/bin/fi_info
if rm $state/break-efa 2>/dev/null; then
    echo "Error: failed to build the kernel module" >&2
    exit 1
fi
ln -sf /usr/bin/opal_wrapper /opt/amazon/openmpi/bin/mpicc
echo "3.0.0g Dual BSD/GPL" >$state/modules/efa
[ ! -e $state/modules/nvidia ] || echo "1.2.2 Dual BSD/GPL" >$state/modules/efa_nv_peermem
