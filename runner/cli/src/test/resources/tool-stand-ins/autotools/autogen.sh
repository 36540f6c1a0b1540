#!/bin/sh
test -x configure
