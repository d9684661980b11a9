# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that the scripts need, and installing those that are missing.

build_packages=(gcc libc6-dev make cmake pkg-config libuv1-dev liblz4-dev libzstd-dev
    libdeflate-dev libjansson-dev libcsv-dev libexpat1-dev libstb-dev fonts-dejavu-core)
test_packages=("${build_packages[@]}" g++ libcmocka-dev)

is_installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null |
        grep --count --line-regexp installed)" -gt 0 ]
}

install_packages() {
    # On another system the build itself says what is missing.
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "texsim: error: as root, run: apt-get install ${missing[*]}" >&2
            return 2
        fi
        as_root=(sudo)
    fi
    echo "texsim: installing with apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "texsim: warning: using the old package lists" >&2
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# apt_from_main_suite TYPE APT_GET_ARGUMENT... downloads into the current folder. apt gets a list of
# its own there, with the main suite of the system's mirror as entries of TYPE, such as deb-src. So
# this needs no root, and changes nothing else.
apt_from_main_suite() {
    local suite apt=(apt-get -qq -o Acquire::Retries=3 -o Dir::Etc::SourceParts=- -o "Dir::Cache=$PWD"
        -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::State::Lists=$PWD/lists"
        -o Dir::State::Status=/dev/null)
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    apt-get indextargets --no-release-info --format "$1 \$(REPO_URI) \$(RELEASE) main" \
        'Created-By: Packages' "Release: $suite" 'Component: main' | sort --unique >sources.list
    mkdir -p lists/partial
    "${apt[@]}" update || echo "texsim: warning: not every mirror answered" >&2
    "${apt[@]}" "${@:2}"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return 0
    printf '%s\n' "$output" >&2
    return 2
}
