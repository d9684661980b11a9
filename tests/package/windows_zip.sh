#!/usr/bin/env bash
# Unpacks the zip as a user would, and runs it under Wine: windows_zip.sh WINE BUILD LINUX_PROGRAM
set -euo pipefail
wine=$1 build_dir=$2 linux_program=$3
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

mkdir "$work/Mes outils préférés"
cd "$work/Mes outils préférés"
cmake -E tar xf "$build_dir"/texsim-*.zip
cd texsim-*
for file in texsim_export.py README.md docs/windows.md traces/elden-ring/trace.csv \
    licences/{README,texsim,libuv1,lz4,libzstd,libdeflate,jansson,expat,libstb,libcsv,mingw-w64,dejavu-font}.txt \
    licences/{LGPL-2.1,libcsv-source/libcsv.c}; do
    test -s "$file"
done

# The program exports nothing, and needs only the DLLs that come with Windows.
x86_64-w64-mingw32-objdump --private-headers texsim.exe >"$work/headers"
grep --quiet '^Entry 0 0* 0* Export Directory' "$work/headers"
test -z "$(sed -n 's/.*DLL Name: //p' "$work/headers" |
    grep --invert-match --ignore-case --extended-regexp '^(advapi32|iphlpapi|kernel32|msvcrt|psapi|user32|userenv|ws2_32)\.dll$')"

bash "$here/same_results.sh" "$linux_program" "$wine" "$PWD/texsim.exe"
