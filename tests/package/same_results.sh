#!/usr/bin/env bash
# Fails unless two builds of texsim write the same files for the demo, and for check and fit on its
# Elden Ring install: same_results.sh PROGRAM OTHER_COMMAND...
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# run_in FOLDER COMMAND...
run_in() (
    mkdir -p "$1" && cd "$1"
    shift
    "$@" demo >/dev/null
)

run_in "$work/these résults" "$1"
run_in "$work/those résults" "${@:2}"
diff --recursive "$work/these résults" "$work/those résults"
echo "$(find "$work/these résults" -type f | wc -l) files are the same"
