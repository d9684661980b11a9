#!/usr/bin/env bash
# Installs a build outside the checkout and uses it as a stranger would: install.sh SOURCE BUILD
set -euo pipefail
source_dir=$1 build_dir=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"
prefix=$work/prefix
cmake --install "$build_dir" --prefix "$prefix" >/dev/null
library_dir=$(dirname "$(find "$prefix" -name libtexsim.a)")

test -e "$library_dir/libtexsim.so.1"

# Both libraries export the public functions, and nothing else.
exported() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort
}
cat "$prefix"/include/texsim/*.h | tr '\n' ' ' | grep -o 'TEXSIM_API [a-z][^(;]*(' |
    grep -o 'texsim_[a-z0-9_]*($' | tr -d '(' | sort >declared
exported --dynamic "$library_dir/libtexsim.so" | diff declared -
exported "$library_dir/libtexsim.a" | diff declared -

# The manual's example prints what the manual says, however it is linked.
grep '^ *[0-9]* m: level' "$source_dir/docs/library.md" >expected
cmake -S "$source_dir/tests/package/consumer" -B consumer -DCMAKE_PREFIX_PATH="$prefix" \
    -DEXAMPLE="$source_dir/docs/embed.c" >/dev/null
cmake --build consumer >/dev/null
consumer/from_cpp
consumer/with_shared | diff expected -
consumer/with_static | diff expected -
read -ra flags <<<"$(PKG_CONFIG_PATH=$library_dir/pkgconfig pkg-config --cflags --libs texsim)"
cc "$source_dir/docs/embed.c" "${flags[@]}" -o with_pkg_config
LD_LIBRARY_PATH=$library_dir ./with_pkg_config | diff expected -

examples=$prefix/share/texsim/traces/elden-ring
"$prefix/bin/texsim" replay "$examples/scene" "$examples/trace.csv" --out run >/dev/null
test -s run/report.html
test -x "$prefix/share/texsim/texsim_export.py"
grep -qF '.BI \-\-linger " SECONDS"' "$prefix/share/man/man1/texsim.1"
grep -qF '.SS import elden-ring' "$prefix/share/man/man1/texsim.1"

# shellcheck source=sim/completion.bash
source "$prefix/share/bash-completion/completions/texsim"
completed() {
    COMP_WORDS=("$prefix/bin/texsim" "$@") COMP_CWORD=$#
    _texsim
    echo "${COMPREPLY[*]}"
}
test "$(completed re)" = replay
test "$(completed import s)" = sunset-overdrive
test "$(completed replay a b --lin)" = --linger
test "$(completed replay a b --residency '')" = 'both on-demand'
