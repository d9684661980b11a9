# shellcheck shell=bash
# Building the checkout. Everything goes to standard error, which leaves standard output to the
# program that is run next.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# build DIRECTORY TARGET [CMAKE_OPTION...]
build() {
    local directory=$1 target=$2
    shift 2
    if [ ! -x "$directory/texsim" ]; then
        echo "texsim: building in $directory; the first time takes a minute or two" >&2
    fi
    if [ $# -gt 0 ] || [ ! -x "$directory/texsim" ]; then
        quietly cmake -S "$root" -B "$directory" "$@" || return
    fi
    quietly cmake --build "$directory" --parallel "$cores" --target "$target"
}
