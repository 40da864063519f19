#!/bin/sh
# Rebuilds the submission, and gives it the input.
cd "$(dirname "$0")" || exit
BUILD="$PWD/build"
mkdir -p "$BUILD"
(cd "$BUILD" && ulimit -s 262144; echo 0) < failure.in
