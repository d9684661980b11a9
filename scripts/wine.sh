# shellcheck shell=bash disable=SC2034,SC2154
# A Wine of our own in build-windows/, with no display. Source build.sh first.

# Without the preloader, Linux now and then puts the heap where Wine must map a page of its own, and
# the program does not start.
wine_packages=(wine wine64 wine64-preloader)
# Debian's wrapper would complain, at every start, that there is no 32-bit Wine.
wine=/usr/lib/wine/wine64
wineserver=/usr/lib/wine/wineserver

# Wine's services would otherwise start with each program, which is slow, and would keep its output
# open after it has ended.
wine_start() {
    unset DISPLAY WAYLAND_DISPLAY
    # Wine reads file names in the locale's encoding. The overrides keep it from fetching Mono and
    # Gecko, from adding menu entries, and from waiting in a debugger after a crash.
    export LC_ALL=C.UTF-8 WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all \
        WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
    mkdir -p "$WINEPREFIX"
    wine_stop
    local log=$root/build-windows/wine.log
    if ! { "$wineserver" --persistent && "$wine" wineboot; } </dev/null >"$log" 2>&1; then
        cat "$log" >&2
        return 2
    fi
}

# Ends the processes of our own Wine, and no others.
wine_stop() {
    WINEPREFIX=$root/build-windows/wine "$wineserver" --kill || true
    WINEPREFIX=$root/build-windows/wine "$wineserver" --wait || true
}
