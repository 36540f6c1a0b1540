#!/bin/sh
# Prints what facts are made of, in sections headed "==> name <==", and last the environment.
# Arguments: the folder of local facts, seconds to wait for a slow source, then "hardware", "network" or both.
# It runs once per play on every node, so it prefers builtins and reads all files with one process.
local_facts=$1 patience=$2
shift 2

section() { printf '\n==> %s <==\n' "$1"; }
tool() { PATH=$PATH:/usr/sbin:/sbin "$@" 2>/dev/null; }
target_name() { cd -P "$1" 2>/dev/null && printf '%s\n' "${PWD##*/}"; }

mounts() {
  set --
  while read -r device point type _; do
    case $device in /* | *:/*) ;; *) continue ;; esac
    [ "$type" != none ] || continue
    case $point in *\\*) point=$(printf '%s' "$point" | sed 's/\\040/ /g') ;; esac
    set -- "$@" "$point"
  done </proc/mounts
  section capacity
  [ $# -eq 0 ] || tool timeout "$patience" stat -f -c '%S %b %a %c %d %n' -- "$@"
  section uuids
  for link in /dev/disk/by-uuid/*; do
    [ -e "$link" ] || continue
    while read -r device _; do
      # shellcheck disable=SC3013 # -ef is in every sh that Linux ships, and in POSIX since 2024.
      if [ "$link" -ef "$device" ]; then printf '%s %s\n' "$device" "${link##*/}"; fi
    done </proc/mounts
  done
}

interfaces() (
  section addresses
  tool ip -o address
  for interface in /sys/class/net/*; do
    section "$interface/module"
    target_name "$interface/device/driver/module"
    section "$interface/pciid"
    target_name "$interface/device"
  done
)

section uname
uname -snrm
section date
now=$(date '+%s %N %z %Z')
printf '%s\n' "$now"
section seasons
case $now in *' UTC') ;; *) printf '%s\n' 'Jan 15' 'Jul 15' | tool date -f - '+%z %Z' ;; esac
section id
user=$(id -u)
printf '%s\n' "$user"
section passwd
tool getent passwd "$user"
section names
if read -r name 2>/dev/null </proc/sys/kernel/hostname && entry=$(tool getent hosts "$name"); then
  tool getent hosts "${entry%% *}"
fi
section present
for path in /usr/bin/apt-get /usr/bin/dnf /usr/bin/yum /usr/bin/zypper /usr/bin/lsb_release \
  /run/systemd/system /sys/kernel/security/apparmor /.dockerenv /run/.containerenv /sys/module/kvm; do
  if [ -e "$path" ]; then printf '%s\n' "$path"; fi
done
for fact in "$local_facts"/*.fact; do
  if [ -L "$fact" ] && [ ! -e "$fact" ]; then
    section "local/${fact##*/}"
    section "failed/${fact##*/}"
    printf 'Could not stat fact (%s)\n' "$fact"
  fi
  [ -f "$fact" ] || continue
  section "local/${fact##*/}"
  if [ ! -x "$fact" ]; then
    cat -- "$fact"
    continue
  fi
  { complaint=$("$fact" 2>&1 >&3 3>&-) || {
    failure="Failure executing fact script ($fact), rc: $?, err: $complaint"
    section "failed/${fact##*/}"
    printf '%s\n' "$failure"
  }; } 3>&1 | cat
done

wanted=$*
set -- /etc/os-release /etc/debian_version /etc/redhat-release /etc/machine-id /etc/resolv.conf \
  /proc/sys/kernel/version /proc/sys/crypto/fips_enabled /proc/self/status /proc/cmdline /proc/1/comm \
  /sys/fs/selinux/enforce /etc/selinux/config /sys/class/dmi/id/sys_vendor /etc/ssh/ssh_host_*_key.pub
case $wanted in *hardware*)
  mounts
  set -- "$@" /proc/cpuinfo /proc/meminfo /proc/uptime /proc/loadavg /proc/mounts \
    /sys/class/dmi/id/product_* /sys/class/dmi/id/*_vendor /sys/class/dmi/id/bios_* /sys/class/dmi/id/*_asset_tag \
    /sys/block/*/size /sys/block/*/removable /sys/block/*/queue/rotational /sys/block/*/queue/logical_block_size \
    /sys/block/*/device/model /sys/block/*/device/vendor /sys/block/*/*/start /sys/block/*/*/size
  ;;
esac
case $wanted in *network*)
  interfaces
  set -- "$@" /proc/net/route
  for file in address mtu operstate type flags speed uevent; do
    set -- "$@" /sys/class/net/*/"$file"
  done
  ;;
esac
echo
tail -v -n +1 -- "$@" 2>/dev/null
printf '\0'
exec env -0
