#!/usr/bin/env bash
# clang-tidy on the files named, with the flags of build/. The analyser's search is cut short so
# that the whole tree takes minutes.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

quietly clang-tidy --quiet -p "$root/build" --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=20000 "$@"
