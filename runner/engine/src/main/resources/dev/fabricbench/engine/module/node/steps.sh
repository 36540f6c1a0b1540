#!/bin/sh
# Runs each argument, a quoted command, and stops at the first that fails.
for step; do
    eval "$step" || exit
done
