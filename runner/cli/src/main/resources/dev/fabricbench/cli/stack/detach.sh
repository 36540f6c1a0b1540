#!/bin/sh
# Becomes a command in a session of its own, which no signal from the terminal reaches. macOS has perl but no setsid.
# Usage: detach.sh COMMAND...
if command -v setsid >/dev/null; then
  exec setsid "$@"
fi
exec perl -MPOSIX -e 'POSIX::setsid(); exec @ARGV or die' -- "$@"
