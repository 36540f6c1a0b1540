#!/bin/sh
# Functions that print files as KEY=VALUE lines, for scripts that describe a node.
show() {
    for file; do
        if { read -r value <"$file"; } 2>/dev/null; then printf '%s=%s\n' "$file" "$value"; fi
    done
}

show_link() {
    for link; do
        if [ -L "$link" ]; then
            target=$(readlink "$link")
            printf '%s=%s\n' "$link" "${target##*/}"
        fi
    done
}

show_present() {
    for entry; do
        if [ -e "$entry" ]; then printf '%s=\n' "$entry"; fi
    done
}
