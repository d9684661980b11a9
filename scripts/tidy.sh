#!/usr/bin/env bash
# clang-tidy on the files named, with the flags of build/, or with --windows first those of
# build-windows/. The analyser's search is cut short so that the whole tree takes minutes.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

flags=(-p "$root/build")
if [ "$1" = --windows ]; then
    flags=(-p "$root/build-windows" --extra-arg=--target=x86_64-w64-mingw32)
    shift
elif [[ $# -eq 1 && $1 == *windows*.c ]]; then
    exit 0 # it cannot be compiled for this system
fi

quietly clang-tidy --quiet "${flags[@]}" --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=20000 "$@"
