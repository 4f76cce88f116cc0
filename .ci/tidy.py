"""Runs clang-tidy on the tests and examples, and through them on the library: tidy.py BUILD-FOLDER CLANG-TIDY OPTION...

Most of its time goes on the headers that every file shares, so files are checked a few folders to a translation unit,
and as if they linked kineo::compiled. One more unit holds that library's source files.
"""
import os
import pathlib
import re
import subprocess
import sys

from jobs import run_all

build = pathlib.Path(sys.argv[1])
root = pathlib.Path.cwd()
OPTIONS = ["-std=c++20", "-w", *sys.argv[3:], "-Itests", "-Iexamples", "-Iexamples/editor", "-Itests/spine/stand_in",
           "-isystem", "/usr/include/imgui", "-DKINEO_CATCH2_V2", "-DCATCH_CONFIG_FAST_COMPILE", "-DKINEO_TEST_WITH_SDL",
           *[f'-DKINEO_{name}=""' for name in ("TESTS_DIR", "EXAMPLES_DIR", "EDITOR_PROGRAM")]]
HEADLESS = "core ecs scene sprite tween animator timeline fsm rollback together skeleton render stress spine".split()
sources = subprocess.check_output(["git", "ls-files", "*.cpp"], text=True).split()
sources.remove("tests/support/main.cpp")  # Catch2's own code.
sources.remove("tests/consumer/windows/windows.cpp")
sources.remove("examples/web/main.cpp")  # Only Emscripten has its headers.


def unit_of(source):
    top, folder = source.split("/")[:2]
    if top == "include" or folder == "fuzz":  # The fuzzers call private functions, which the library's unit defines.
        return "library"
    if folder == "raylib":  # Its names clash with Kineo's under `using namespace`.
        return "raylib"
    if folder == "editor":
        return f"{top}-editor"
    if source.endswith("_test.cpp"):
        reads_files = "#include <kineo/io" in pathlib.Path(source).read_text()
        return "tests-" + ("sfml" if folder in ("sfml", "sdl") else "headless" if folder in HEADLESS and not reads_files else "files")
    if "void* operator new" in pathlib.Path(source).read_text():  # That cannot stand in a namespace.
        return "program-" + pathlib.Path(source).stem
    return "apart-benchmarks" if folder == "benchmarks" else "apart-programs"


def apart(files):
    """Files with a `main` each, or with names in common, go in a namespace each, after all that they include."""
    lines = []
    for source in files:
        for quoted, name in re.findall(r'^#include (["<])(.+)[">]', pathlib.Path(source).read_text(), re.M):
            beside = (root / source).parent / name
            lines.append(f'#include "{beside}"' if quoted == '"' and beside.exists() else f"#include <{name}>")
    for number, source in enumerate(files):
        lines.append(f"namespace unit{number} {{")
        # A namespace of Kineo's that the file opens is a new one here, and must see the real one's names.
        for name in re.findall(r"^namespace (kineo\S*) \{", pathlib.Path(source).read_text(), re.M):
            lines.insert(0, f"namespace {name} {{}}")
            parts = name.split("::")
            for outer in ("::".join(parts[:depth + 1]) for depth in range(len(parts))):
                lines.append(f"namespace {outer} {{ using namespace ::{outer}; }}")
        # A fuzzer's entry has C linkage, which ignores the namespace.
        lines += [f"#define LLVMFuzzerTestOneInput fuzz{number}", f'#include "{root / source}"',
                  "#undef LLVMFuzzerTestOneInput", "}"]
    return lines


units = {}
for source in sources:
    units.setdefault(unit_of(source), []).append(source)

build.mkdir(parents=True, exist_ok=True)
commands = {}
for name, files in sorted(units.items(), key=lambda unit: -len(unit[1])):
    unit = build / f"{name}.cpp"
    programs = [source for source in files if name.startswith("apart") or source.startswith("tests/fuzz")]
    lines = [f'#include "{root / source}"' for source in files if source not in programs] + apart(programs)
    unit.write_text("\n".join(lines) + "\n")
    commands[name] = [sys.argv[2], "--quiet", f"--config-file={root}/.clang-tidy", "--header-filter=.*", unit, "--",
                      *OPTIONS, *([] if name == "library" else ["-DKINEO_COMPILED"])]
print(f"{len(sources)} files in these units:", *units)
if "KINEO_TIDY_UNITS" in os.environ:  # For checking a few while at work on them.
    commands = {name: commands[name] for name in os.environ["KINEO_TIDY_UNITS"].split()}
sys.exit("\n".join(f"{name} has findings" for name in run_all(commands)) or None)
