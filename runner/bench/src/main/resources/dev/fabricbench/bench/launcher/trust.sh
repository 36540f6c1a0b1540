#!/bin/sh
# Adds the lines that identify.sh printed on all nodes, given on standard input, to the files that lack them.
set -e
umask 077
cd ~/.ssh
while read -r file line; do
    case $file in authorized_keys | known_hosts) ;; *) continue ;; esac
    # The file's last line may lack its end.
    grep -qsxF -e "$line" "$file" || printf '\n%s\n' "$line" >>"$file"
done
