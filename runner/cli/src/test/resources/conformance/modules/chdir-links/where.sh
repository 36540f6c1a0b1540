#!/bin/sh
echo "$PWD"
