# Sourced by the scripts that build something. They set `root` first.

native=${KINEO_BUILD_DIR:-$root/build}/native
web=${KINEO_BUILD_DIR:-$root/build}/web

# need_packages PACKAGE...: installs those that are missing on Debian or Ubuntu. Elsewhere it only names them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() elevate=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || elevate=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${elevate[@]}" apt-get update -qq >&2 || true
    if ! "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}" >/dev/null; then
        echo "Could not install them. Install these packages and try again: ${missing[*]}" >&2
        return 1
    fi
}

# need_conda PREFIX FILE PACKAGE...: installs packages that Debian lacks from conda-forge, unless PREFIX has FILE.
need_conda() {
    [ ! -e "$1/$2" ] || return 0
    echo "Installing ${*:3} in $1" >&2
    micromamba create -y -q -p "$1" -c conda-forge "${@:3}" >/dev/null
}

# The number of compilers to run at once: KINEO_JOBS, or one for each core.
job_count() {
    echo "${KINEO_JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}"
}

# on_screen COMMAND...: without -noreset, Xvfb refuses a program that closes its last context and opens another.
on_screen() {
    xvfb-run -a -s "-screen 0 1920x1080x24 -noreset" "$@"
}

# configure_programs OPTION...: sets up $native, which tests/run and examples/run share so that kineo::compiled is built
# once. Each turns on its own programs, and leaves the other's as they are.
configure_programs() {
    local first=()
    if [ ! -f "$native/CMakeCache.txt" ]; then
        first=(-DKINEO_BUILD_TESTS=OFF -DKINEO_BUILD_EXAMPLES=OFF)
        if [ -z "${CMAKE_GENERATOR:-}" ] && command -v ninja >/dev/null; then first+=(-G Ninja); fi
    fi
    # shellcheck disable=SC2086
    cmake -S "$root" -B "$native" ${first[@]+"${first[@]}"} "$@" ${KINEO_CMAKE_ARGS:-}
}

# Sets `emscripten` to the folder of em++: the one on the path, or else conda-forge's, which it installs.
need_emscripten() {
    if command -v em++ >/dev/null; then
        emscripten=$(dirname "$(command -v em++)")
        return
    fi
    # That package brings an older Binaryen than it can use.
    export EM_BINARYEN_ROOT=$web-tools/binaryen
    emscripten=$web-tools/emscripten/bin
    need_conda "$web-tools/emscripten" bin/em++ emscripten=4.0.9 && need_conda "$EM_BINARYEN_ROOT" bin/wasm-opt binaryen=121
}

# Builds the platformer for a browser, in $web/bin. With assertions, Emscripten need not first build its C library.
build_for_web() {
    # shellcheck disable=SC2086
    "$emscripten/emcmake" cmake -S "$root" -B "$web" -DCMAKE_CXX_FLAGS=-O1 -DCMAKE_EXE_LINKER_FLAGS=-sASSERTIONS \
        ${KINEO_CMAKE_ARGS:-} && cmake --build "$web" --parallel "$(job_count)"
}
