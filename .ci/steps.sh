# The steps of .ci/run. Each but the first two keeps to one core.

strict=(-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
includes=(-I"$root/include" -isystem "$KINEO_ENTT_PREFIX/include")
sfml=(-lsfml-graphics -lsfml-window -lsfml-system)
sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"

# configure FOLDER OPTION...
configure() {
    cmake -S "$root" -B "$build/$1" -G Ninja -DKINEO_WERROR=ON -DKINEO_BUILD_EXAMPLES=OFF "${@:2}" >/dev/null
}

# compile FOLDER TEST...
compile() {
    local tests=("${@:2}")
    cmake --build "$build/$1" -j 1 --target "${tests[@]/#/kineo-test-}"
}

# on_screen COMMAND...: without -noreset, Xvfb refuses a program that closes its last context and opens another.
on_screen() {
    xvfb-run -a -s "-screen 0 1280x1024x24 -noreset" "$@"
}

# record_digest NAME COMMAND...
record_digest() {
    mkdir -p "$build/digests"
    "${@:2}" "[digest]" | tee "$build/digests/$1"
}

step_format() {
    git ls-files -z '*.hpp' '*.cpp' | xargs -0 clang-format-14 --dry-run -Werror
    python3 .ci/check_layout.py
}

step_tests() {
    rm -rf "$build/digests"
    KINEO_CMAKE_ARGS=-DKINEO_WERROR=ON tests/run
}

# Each header compiles alone. spine.hpp is left out, because it needs spine-cpp, which a game brings under its own licence.
step_headers() {
    local header
    for header in $(cd include && find kineo -name '*.hpp' ! -name spine.hpp); do
        echo "#include <$header>" | g++ "${strict[@]}" "${includes[@]}" -fno-exceptions -fno-rtti -fsyntax-only -x c++ -
    done
}

step_tidy_tests() {
    python3 .ci/tidy.py "$build/tidy" tests
}

step_tidy_programs() {
    python3 .ci/tidy.py "$build/tidy" programs
}

# A recent clang with libc++, under AddressSanitizer and UBSan. Debian's SFML is built for libstdc++, so it has its own step.
step_sanitizers() {
    configure clang -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS="-stdlib=libc++ $sanitize" -DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON
    compile clang headless stress io aseprite catfight
    ctest --test-dir "$build/clang" --output-on-failure -R '^(headless|stress|io|aseprite|catfight)$'
}

# Mesa leaks by itself, so leaks are not looked for here.
step_sanitizers_sfml() {
    configure sfml -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS="$sanitize"
    compile sfml sfml
    ASAN_OPTIONS=detect_leaks=0 ctest --test-dir "$build/sfml" --output-on-failure -R '^sfml'
}

# The match under g++ and clang at both ends of optimisation, and on two threads under ThreadSanitizer.
step_optimised() {
    record_digest g++-O0 "$build/tests/bin/kineo-test-stress"
    compile tests match-optimised
    record_digest g++-O3 "$build/tests/bin/kineo-test-match-optimised"
    configure match -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++ -DKINEO_HEADLESS_ONLY=ON
    compile match match-optimised match-plain match-threads
    record_digest clang-O0 "$build/match/bin/kineo-test-match-plain"
    record_digest clang-O3 "$build/match/bin/kineo-test-match-optimised"
    "$build/match/bin/kineo-test-match-threads" "[threads]"
}

step_arm() {
    local emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    configure arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
        -DCMAKE_CXX_FLAGS=-Wno-psabi -DKINEO_HEADLESS_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON
    compile arm headless match-optimised
    KINEO_SHARED_DIR=$root/../shared "${emulator[@]}" "$build/arm/bin/kineo-test-headless"
    record_digest aarch64-O3 "${emulator[@]}" "$build/arm/bin/kineo-test-match-optimised"
}

step_same_bits() {
    (cd "$build/digests" && grep ^digest ./*)
    [ "$(cat "$build"/digests/* | grep -c ^digest)" = 5 ]
    [ "$(cat "$build"/digests/* | grep ^digest | sort -u | wc -l)" = 1 ]
}

step_mingw() {
    local borrowed=$build/mingw
    mkdir -p "$borrowed"
    ln -sf /usr/include/{nlohmann,SFML,zlib.h,zconf.h} "$borrowed"
    x86_64-w64-mingw32-g++-posix "${strict[@]}" "${includes[@]}" -isystem "$borrowed" -Wa,-mbig-obj -c .ci/windows.cpp -o "$borrowed/windows.o"
}

# Every example builds, and the README's command shows CatFight.
step_examples() {
    KINEO_CMAKE_ARGS=-DKINEO_WERROR=ON env -u DISPLAY -u WAYLAND_DISPLAY examples/run
    cmake -B "$build/examples" -DKINEO_WERROR=ON . >/dev/null
    cmake --build "$build/examples" -j 1
}

# A project outside the checkout, from a git URL and from an installed package.
step_consumer() {
    local outside way
    outside=$(mktemp -d)
    cp -r tests/consumer "$outside/source"
    cmake -S "$root" -B "$outside/kineo" -DKINEO_BUILD_TESTS=OFF -DKINEO_BUILD_EXAMPLES=OFF >/dev/null
    cmake --install "$outside/kineo" --prefix "$outside/prefix" >/dev/null
    cmake -S "$outside/source" -B "$outside/fetched" -G Ninja -DKINEO_GIT_URL="file://$root" -DKINEO_GIT_TAG="$(git rev-parse HEAD)"
    cmake -S "$outside/source" -B "$outside/installed" -G Ninja -DCMAKE_PREFIX_PATH="$outside/prefix"
    for way in fetched installed; do
        cmake --build "$outside/$way" -j 1
        "$outside/$way/game" examples/art/cat.json
        on_screen "$outside/$way/game" examples/art/cat.json window
    done
    rm -rf "$outside"
}

step_docs() {
    python3 .ci/check_docs.py "$build/docs" "${includes[@]}"
}

# The programs that fix the public API. speed.cpp is a benchmark, so it is only compiled.
step_api() {
    local shared=$root/../shared program
    [ -d "$shared/api" ] || { echo "skipped: there is no ../shared folder"; return; }
    mkdir -p "$build/api"
    for program in core rollback scripted files draw; do
        g++ -std=c++20 -Wall -Wextra -Werror "${includes[@]}" "$shared/api/$program.cpp" -o "$build/api/$program" "${sfml[@]}"
        on_screen "$build/api/$program" "$shared/corpus" | sed "s/^/api\/$program.cpp /"
    done
    g++ -std=c++20 "${includes[@]}" -fsyntax-only "$shared/api/speed.cpp"
}

step_fuzz() {
    tests/fuzz/run 15
}
