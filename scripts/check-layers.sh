#!/usr/bin/env bash
# Fails if a layer of src/ includes a header of a later one.
set -euo pipefail
cd "$(dirname "$0")/../src"

layers=(base io table codec texture draw scene trace loader engine report commands games)
status=0
for ((i = 0; i + 1 < ${#layers[@]}; i++)); do
    later=$(IFS='|' && echo "${layers[*]:i+1}")
    if grep --recursive --line-number --extended-regexp "#include \"($later)/" "${layers[i]}"; then
        echo "${layers[i]} must not depend on $later" >&2
        status=1
    fi
done
exit "$status"
