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
    local game=demo/elden-ring status=0
    local mods=("$game/install" --mod "$game/hd-pack" --budget 18MiB)
    "$@" demo >/dev/null
    "$@" check "${mods[@]}" --out checked >check.txt 2>&1 || status=$?
    test "$status" -eq 1
    "$@" fit "${mods[@]}" --out fitted >fit.txt
    "$@" check "${mods[@]}" --mod fitted >check-again.txt
    # Only the measured times and speeds may differ.
    sed --in-place --regexp-extended '/^  "measured"/,/^  }/ { /_(seconds?|speed)":/d }' demo/*/run/summary.json
)

run_in "$work/these résults" "$1"
run_in "$work/those résults" "${@:2}"
diff --recursive "$work/these résults" "$work/those résults"
echo "$(find "$work/these résults" -type f | wc -l) files are the same"
