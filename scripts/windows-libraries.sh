# shellcheck shell=bash disable=SC2154
# Building static Windows libraries from Debian's source packages. Source build.sh first.

windows_packages=("${build_packages[@]}" libcmocka-dev ninja-build dpkg-dev
    gcc-mingw-w64-x86-64-win32)
# The slowest to build come first.
source_packages=(libzstd cmocka jansson libuv1 expat lz4 libdeflate libstb libcsv)
mingw=x86_64-w64-mingw32

# archive FILE FLAGS SOURCE...
archive() {
    local file=$1 flags=$2 objects sources
    mapfile -t sources < <(realpath "${@:3}")
    objects=$(mktemp --directory)
    # shellcheck disable=SC2086
    (cd "$objects" && "$mingw-gcc-win32" -c -w -DNDEBUG $flags "${sources[@]}")
    rm -f "$file"
    "$mingw-ar" rcs "$file" "$objects"/*.o
    rm -r "$objects"
}

# configure_library SOURCE_FOLDER [CMAKE_OPTION...], which leaves its generated headers in out/.
configure_library() {
    cmake -S "$1" -B out -G Ninja -DCMAKE_TOOLCHAIN_FILE="$root/cmake/windows.cmake" "${@:2}"
}

# describe NAME LIBS [CFLAGS], for pkg-config.
describe() {
    # shellcheck disable=SC2016
    printf 'Name: %s\nDescription:\nVersion: 0\nLibs: -L${pcfiledir}/.. %s\nCflags: -I${pcfiledir}/../../include %s\n' \
        "$1" "$2" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# Each of these runs in its unpacked source, and installs into $prefix. The decoders get -O2, since
# their speed is measured; the rest build faster with less.

build_libzstd() {
    archive "$prefix/lib/libzstd.a" -O2 lib/{common,decompress}/*.c lib/decompress/*.S
    archive "$prefix/lib/libzstd_compress.a" '-O1 -DZSTD_NO_INLINE' lib/compress/*.c
    cp lib/{zstd,zstd_errors}.h "$prefix/include"
    describe libzstd '-lzstd_compress -lzstd'
}

build_lz4() {
    archive "$prefix/lib/liblz4.a" -O2 lib/{lz4,lz4hc,lz4frame,xxhash}.c
    cp lib/{lz4,lz4hc,lz4frame}.h "$prefix/include"
    describe liblz4 -llz4
}

build_libdeflate() {
    archive "$prefix/lib/libdeflate.a" "-O2 -I$PWD" lib/*.c lib/x86/*.c
    cp libdeflate.h "$prefix/include"
    describe libdeflate -ldeflate
}

build_libuv1() {
    archive "$prefix/lib/libuv.a" \
        "-O1 -fno-strict-aliasing -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0602 -I$PWD/include -I$PWD/src" \
        src/*.c src/win/*.c
    cp -r include/* "$prefix/include"
    describe libuv '-luv -lpsapi -liphlpapi -luserenv -lws2_32'
}

build_jansson() {
    configure_library . -DCMAKE_C_FLAGS=-O1 -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
    ninja -C out -j 1 jansson
    cp out/lib/libjansson.a "$prefix/lib"
    cp out/include/*.h "$prefix/include"
    describe jansson -ljansson
}

build_expat() {
    configure_library expat -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 -DEXPAT_SHARED_LIBS=OFF \
        -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
    # Debian's patches test the value of XML_DTD, which expat's CMake leaves empty.
    sed -i 's/^#define XML_DTD$/& 1/' out/expat_config.h
    ninja -C out -j 1 expat
    cp out/libexpat.a "$prefix/lib"
    cp expat/lib/{expat,expat_external}.h "$prefix/include"
    describe expat -lexpat -DXML_STATIC
}

build_cmocka() {
    # Its CMake spends longer on its checks than the compiler does on its one file.
    local has=(MALLOC_H INTTYPES_H SIGNAL_H STRINGS_H GCC_THREAD_LOCAL_STORAGE)
    archive "$prefix/lib/libcmocka.a" "-I$PWD/include -D__USE_MINGW_ANSI_STDIO ${has[*]/#/-DHAVE_}" src/cmocka.c
    cp include/cmocka.h "$prefix/include"
    describe cmocka -lcmocka
}

build_libstb() {
    local part
    for part in dxt image rect_pack truetype; do
        printf '#include <string.h>\n#define STB_%s_IMPLEMENTATION\n#include "stb_%s.h"\n' \
            "${part^^}" "$part" >"$part.c"
    done
    archive "$prefix/lib/libstb.a" '-O1 -fwrapv' {dxt,image,rect_pack,truetype}.c
    cp stb_*.h "$prefix/include"
    describe stb -lstb
}

# Its licence asks that its source go with the program, and scripts/windows compiles that copy.
build_libcsv() {
    mkdir "$prefix/libcsv"
    cp libcsv.c csv.h "$prefix/libcsv"
    cp csv.h "$prefix/include"
}

build_source_package() {
    dpkg-source --extract --no-check "$1"_*.dsc "$1"
    cd "$1" || return
    "build_$1"
    cp debian/copyright "$prefix/licences/$1.txt"
}

# Prints the folder that holds the libraries, after building them if no earlier run has. A new
# version of a package, of the compiler or of this file gives a new folder.
windows_libraries() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/texsim-build key
    key=$({
        dpkg-query --show "${windows_packages[@]}"
        cat "$root/scripts/windows-libraries.sh" "$root/cmake/windows.cmake"
    } | sha256sum | cut -c 1-16)
    if [ ! -d "$cache/windows-$key" ]; then
        echo "texsim: building the libraries for Windows, once; this takes a minute or two" >&2
        mkdir -p "$cache"
        build_libraries "$cache/windows-$key" || return
    fi
    echo "$cache/windows-$key"
}

# The folder appears only when it is complete.
build_libraries() (
    work=$(mktemp --directory "$1.partial-XXXXXX") && cd "$work" || exit
    trap 'rm -rf "$work"' EXIT
    mkdir -p prefix/{include,lib/pkgconfig,licences}
    quietly apt_from_main_suite deb-src source --download-only "${source_packages[@]}" || exit
    # shellcheck disable=SC2016
    printf '%s\n' "${source_packages[@]}" |
        quietly env prefix="$work/prefix" xargs --max-procs "$cores" --max-args 1 bash -euc \
        'source "$0/build.sh"; source "$0/windows-libraries.sh"; build_source_package "$1"' "$root/scripts" || exit
    # Another run may have finished first.
    mv --no-target-directory prefix "$1" || [ -d "$1" ]
)
