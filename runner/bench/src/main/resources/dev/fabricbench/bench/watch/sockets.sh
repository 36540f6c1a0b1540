#!/bin/sh
# Prints each TCP connection's two ends on a line, and then the bytes that it has moved. Without ss it prints nothing.
PATH=$PATH:/usr/sbin:/sbin
ss -tinH state established 2>/dev/null | grep -oE '^[0-9]+ +[0-9]+ +[^ ]+ +[^ ]+|bytes_(acked|received):[0-9]+'
exit 0
