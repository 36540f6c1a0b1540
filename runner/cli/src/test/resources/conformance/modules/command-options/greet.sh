#!/bin/sh
echo "$1|$2|$LAYER"
exit 3
