#!/usr/bin/env bash
# Fails if a layer of src/ includes a header of a later one, or if code names a game that is not its
# own.
set -euo pipefail
cd "$(dirname "$0")/../src"

layers=(base io table codec texture draw scene trace loader engine report commands games)
status=0

# refuse REASON GREP_ARGUMENT...
refuse() {
    if grep --recursive --line-number --extended-regexp "${@:2}"; then
        echo "$1" >&2
        status=1
    fi
}

for ((i = 0; i + 1 < ${#layers[@]}; i++)); do
    later=$(IFS='|' && echo "${layers[*]:i+1}")
    refuse "${layers[i]} must not depend on $later" "#include \"($later)/" "${layers[i]}"
done

for folder in games/*/; do
    game=$(basename "$folder")
    # A name counts however it is spelled, and so does its first word unless that is a short one.
    name=${game//_/[-_ ]?}
    first=${game%%_*}
    [ ${#first} -lt 4 ] || name=$first
    refuse "only $folder, the registry and the table of released options may name $game" \
        --ignore-case --exclude=option_table.c "(^|[^a-z])$name" "${layers[@]:0:${#layers[@]}-1}"
    refuse "one game must not use another's code" \
        --exclude=registry.c --exclude-dir="$game" "#include \"$folder" games
done
exit "$status"
