# The steps of .ci/run.

strict=(-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
includes=(-I"$root/include" -isystem "$KINEO_ENTT_PREFIX/include" -isystem /usr/include/SDL2
    -isystem "$root/tests/raylib/stand_in")
sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"
emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
skip_notice='^ *skipped:|Kineo: .* (is|are) skipped'

# Clang 19 warns of a call inside the std::stable_sort of libstdc++ 12.
with_libstdcxx=-Wno-deprecated-declarations
aarch64_clang=(clang++-19 --target=aarch64-linux-gnu $with_libstdcxx)

# The arithmetic of a compiler that has no vector types.
as_msvc=-DKINEO_DETAIL_VECTOR_TYPES=0

# These only make the compilers and the linker quicker.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1
quick_gcc=(-pipe -ffold-simple-inlines --param ggc-min-heapsize=1000000)
export LDFLAGS=-fuse-ld=mold

# natively COMMAND...: runs a command on the g++ build that links kineo::compiled. Several steps use that, in turn.
natively() {
    (
        export CXXFLAGS="-D_GLIBCXX_ASSERTIONS ${quick_gcc[*]}" KINEO_CMAKE_ARGS="-DKINEO_WERROR=ON -DKINEO_TEST_ENTT=OFF"
        flock 9
        "$@" 9>&-
    ) 9>"$native.lock"
}

# Builds the static library, for programs that CMake does not know. They put `compiled` after their source file.
build_library() {
    natively configure_programs >/dev/null
    natively cmake --build "$native" -j "$(job_count)" --target kineo_compiled
}
compiled=(-DKINEO_COMPILED -D_GLIBCXX_ASSERTIONS "$native/targets/libkineo_compiled.a")

# on_web COMMAND...: runs a command on the Emscripten build, which two steps use in turn.
on_web() {
    (
        export KINEO_CMAKE_ARGS=-DKINEO_WERROR=ON LDFLAGS=
        flock 9
        need_emscripten 9>&-
        "$@" 9>&-
    ) 9>"$web.lock"
}

# build_with_clang FOLDER TARGET OPTION...: a build that leaves out some tests on purpose, and so says nothing of them.
build_with_clang() {
    cmake -S "$root" -B "$build/$1" -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 -DKINEO_WERROR=ON -DKINEO_BUILD_EXAMPLES=OFF \
        "${@:3}" >/dev/null
    cmake --build "$build/$1" -j "$(job_count)" --target "$2"
}

# show_skips FOLDER: ctest hides what a passing test wrote.
show_skips() {
    grep -E "$skip_notice" "$build/$1/Testing/Temporary/LastTest.log" || true
}

# run_tests FOLDER OPTION...
run_tests() {
    ctest --test-dir "$build/$1" -j "$(job_count)" --output-on-failure --no-tests=error "${@:2}"
    show_skips "$1"
}

step_format() {
    git ls-files -z '*.hpp' '*.cpp' '*.h' | xargs -0 clang-format-14 --dry-run -Werror
    python3 .ci/check_layout.py
}

# Every test but those on EnTT, which the next step has.
step_tests() {
    natively tests/run
    show_skips native
}

# A recent clang with libc++, under AddressSanitizer and UBSan, on both registries, with SDL 3 and MSVC's arithmetic.
step_sanitizers() {
    build_with_clang clang kineo-tests -DCMAKE_DISABLE_FIND_PACKAGE_{SFML,SDL2}=ON \
        -DSDL3_DIR="$KINEO_SDL3_PREFIX/lib/cmake/SDL3" \
        -DCMAKE_CXX_FLAGS="-stdlib=libc++ -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST $sanitize $as_msvc"
    # The twins play fewer scripts here, and the pinned match is played once, on EnTT.
    KINEO_SEEDS=1 run_tests clang -E '^stress$'
    KINEO_SEEDS=1 "$build/clang/bin/kineo-test-stress" '~[pinned]~[.]'
    ldd "$build/clang/bin/kineo-test-sdl" | grep libSDL3
    test -x "$build/clang/bin/kineo-test-entt"
}

# Debian's SFML is built for libstdc++, so it has its own step. Mesa leaks by itself, so leaks are not looked for.
step_sanitizers_sfml() {
    build_with_clang sfml kineo-test-sfml -DKINEO_HEADER_ONLY=ON \
        -DCMAKE_CXX_FLAGS="-D_GLIBCXX_ASSERTIONS $sanitize $with_libstdcxx"
    ASAN_OPTIONS=detect_leaks=0 run_tests sfml -R '^sfml'
}

# The headless tests, header-only, on aarch64. There clang fuses products with sums even when it does not optimise.
# Those tagged [long] would take minutes under the emulator.
step_arm() {
    build_with_clang arm kineo-test-headless -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu -DCMAKE_CXX_FLAGS=$with_libstdcxx \
        -DKINEO_HEADER_ONLY=ON -DKINEO_HEADLESS_ONLY=ON
    KINEO_SHARED_DIR=$shared "${emulator[@]}" "$build/arm/bin/kineo-test-headless" '~[long]~[.]'
}

# build_match PROGRAM SOURCE COMPILER OPTION...: builds a program of tests/stress.
build_match() {
    mkdir -p "$build/match"
    "$3" "tests/stress/$2" "${@:4}" "${strict[@]}" -Iinclude -Itests $LDFLAGS -o "$build/match/$1"
}

# run_match PROGRAM ARGUMENT...: fails unless it prints the same digest as the first that this step ran.
run_match() {
    local launcher=() digest
    case $1 in
    aarch64*) launcher=("${emulator[@]}") ;;
    i686*) /usr/i686-linux-gnu/lib/ld-linux.so.2 --version &>/dev/null || launcher=(qemu-i386) ;; # if the kernel cannot
    wasm*) launcher=("$(sed -n 's/^CMAKE_CROSSCOMPILING_EMULATOR:.*=//p' "$web/CMakeCache.txt")") ;;
    esac
    # With tunables, a static 32-bit glibc 2.36 may crash before `main`, depending on the size of the program.
    digest=$(env -u GLIBC_TUNABLES "${launcher[@]}" "$build/match/$1" "${@:2}") || digest+=" (failed)"
    echo "$1 $2: $digest"
    [[ $digest == "${first_digest:=$digest}" && $digest != *failed* ]]
}

# Only Catch2 comes from /usr/include.
build_wasm_match() {
    build_for_web >/dev/null
    build_match wasm.js match_main.cpp "$emscripten/em++" -O1 -idirafter /usr/include -sASSERTIONS -sALLOW_MEMORY_GROWTH \
        -DKINEO_COMPILED "$web/targets/libkineo_compiled.a"
}

# The match with each compiler at both ends of optimisation, on four CPUs, and on two threads under ThreadSanitizer.
# The unoptimised g++ plays it in the step `tests`.
step_same_bits() {
    local optimise=(-O3 -ffp-contract=fast) program
    build_match g++-O3 match_main.cpp g++ "${quick_gcc[@]}" "${optimise[@]}" -march=native
    build_match aarch64-clang-O3 match_main.cpp "${aarch64_clang[@]}" "${optimise[@]}"
    for program in g++-O3 aarch64-clang-O3; do
        run_match $program pinned
        run_match $program rollback
    done
    build_match clang-O0 match_main.cpp clang++-19 -stdlib=libc++ -fsanitize=thread
    run_match clang-O0 threads
    on_web build_wasm_match
    run_match wasm.js pinned
    build_match i686-clang-O0 match_main.cpp clang++-19 --target=i686-linux-gnu -msse2 -static $with_libstdcxx $as_msvc
    run_match i686-clang-O0 pinned
}

# Each of two compilers and CPUs writes a state file in the middle of a match, and the other plays on from it.
step_resume() {
    build_match aarch64-clang-resume resume_main.cpp "${aarch64_clang[@]}" $as_msvc
    build_library
    build_match g++-resume resume_main.cpp g++ "${quick_gcc[@]}" "${compiled[@]}"
    run_match g++-resume write "$build/match/x86-64.json"
    run_match aarch64-clang-resume read "$build/match/x86-64.json"
    run_match aarch64-clang-resume write "$build/match/aarch64.json"
    run_match g++-resume read "$build/match/aarch64.json"
}

# The whole library compiles with conda-forge's g++, which is the newest, and plays the match. Its own C library comes
# before the system's headers.
step_newest_gcc() {
    need_conda "$KINEO_GCC_PREFIX" bin/x86_64-conda-linux-gnu-g++ gxx_impl_linux-64=16
    local compiler=("$KINEO_GCC_PREFIX/bin/x86_64-conda-linux-gnu-g++" "${quick_gcc[@]}" -idirafter/usr/include{,/x86_64-linux-gnu})
    "${compiler[0]}" --version | head -n 1
    printf '#include "%s"\n' include/kineo/detail/compiled/*.cpp include/kineo/{aseprite,entt,io,sdl,sfml,xml}.hpp |
        "${compiler[@]}" "${strict[@]}" "${includes[@]}" -fsyntax-only -x c++ -
    LDFLAGS=-static build_match newest-g++ match_main.cpp "${compiler[@]}"
    run_match newest-g++ pinned
}

# Each header compiles alone.
step_headers() {
    python3 .ci/check_headers.py "$build/headers" clang++-19 "${strict[@]}" "${includes[@]}" -Itests/spine/stand_in \
        -fno-exceptions -fno-rtti $with_libstdcxx
}

# From version 22 on, clang-tidy does not walk the system's headers, which makes it several times quicker.
step_tidy() {
    python3 .ci/tidy.py "$build/tidy" "$KINEO_TIDY_PREFIX/bin/clang-tidy" "${includes[@]}"
}

step_mingw() {
    local borrowed=$build/mingw-includes
    mkdir -p "$borrowed"
    ln -sf /usr/include/{nlohmann,SFML,zlib.h,zconf.h,pugixml.hpp,pugiconfig.hpp} "$KINEO_ENTT_PREFIX/include/entt" "$borrowed"
    LDFLAGS= cmake -S tests/consumer/windows -B "$build/mingw" -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_FIND_ROOT_PATH=/usr/x86_64-w64-mingw32 \
        -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,INCLUDE,LIBRARY}=ONLY \
        -DCMAKE_CXX_FLAGS="${strict[*]} ${quick_gcc[*]} -isystem $borrowed" >/dev/null
    cmake --build "$build/mingw"
}

# The README's command shows CatFight, and every example builds.
step_examples() {
    natively env -u DISPLAY -u WAYLAND_DISPLAY examples/run
    natively cmake --build "$native" -j "$(job_count)"
}

step_web() {
    on_web tests/web/run
}

step_consumer() {
    CXX=clang++-19 tests/consumer/run
}

step_docs() {
    python3 .ci/check_docs.py "$build/docs" "${includes[@]}" -Itests/spine/stand_in -DKINEO_COMPILED
}

# The programs that fix the public API, each with its argument. The benchmarks among them are only compiled.
step_api() {
    local runs=(core rollback scripted together scene tweens playback composed mixing defaults crowds lively sdl state
        "files corpus" "draw corpus" "sheets corpus/"{faults,more,slips} "rigs corpus/"{dragonbones,slips})
    local benchmarks=(speed speed_everyday speed_rigs speed_game)
    local folder=$build/api run program argument
    local compiler=(g++ -std=c++20 "${quick_gcc[@]}" "${includes[@]}")
    build_library
    rm -rf "$folder" && mkdir "$folder"
    printf '%s\n' "${runs[@]%% *}" | sort -u | xargs -P "$(job_count)" -I{} \
        "${compiler[@]}" -Wall -Wextra -Werror "$shared/api/{}.cpp" -o "$folder/{}" $LDFLAGS \
        "${compiled[@]}" -lsfml-{graphics,window,system} -lSDL2{_image,} -lpugixml -lz
    printf '%s\n' "${benchmarks[@]}" | xargs -P "$(job_count)" -I{} \
        "${compiler[@]}" -DKINEO_COMPILED -fsyntax-only "$shared/api/{}.cpp"
    for run in "${runs[@]}"; do
        read -r program argument <<<"$run"
        on_screen "$folder/$program" "$shared/$argument" | sed "s|^|api/$run: |"
    done
}

step_fuzz() {
    tests/fuzz/run 10
    KINEO_FUZZ_TARGET=states tests/fuzz/run 10
}
