#!/bin/sh
# Stands in for modprobe, and loads into the made-up sysfs.
if [ -e /opt/closed-driver ]; then
    echo "modprobe: ERROR: could not insert '$1': Invalid argument" >&2
    exit 1
fi
mkdir -p "/opt/sys/module/$1" && echo 1.2.3 >"/opt/sys/module/$1/version"
