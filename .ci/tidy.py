"""Runs clang-tidy on `tests` (and through them the library) or on the other `programs`: tidy.py BUILD-FOLDER GROUP.

Most of its time goes on the headers that every file shares, so files are checked a few folders to a translation unit.
"""
import os
import pathlib
import re
import subprocess
import sys

build, group = pathlib.Path(sys.argv[1]), sys.argv[2]
root = pathlib.Path.cwd()
OPTIONS = ["-std=c++20", "-Iinclude", "-Itests", "-Iexamples", "-Iexamples/editor", "-isystem", "/usr/include/imgui",
           "-isystem", os.environ["KINEO_ENTT_PREFIX"] + "/include", "-DKINEO_CATCH2_V2", "-DCATCH_CONFIG_FAST_COMPILE",
           *[f'-DKINEO_{name}=""' for name in ("TESTS_DIR", "EXAMPLES_DIR", "EDITOR_PROGRAM")]]
sources = subprocess.check_output(["git", "ls-files", "tests/*.cpp", "examples/*.cpp"], text=True).split()
sources.remove("tests/support/main.cpp")  # Catch2's own code.


def unit_of(source):
    folder = source.split("/")[1]
    if folder in ("core", "ecs", "scene", "sprite", "tween", "animator", "timeline", "fsm", "rollback", "stress"):
        return "tests-headless"
    if folder == "editor":
        return "programs-editor" if source.startswith("examples") else "tests-editor"
    if source.endswith("_test.cpp"):
        return "tests-" + ("catfight" if folder in ("catfight", "headless") else folder)
    if folder == "benchmarks" or source.endswith("support/heap.cpp"):  # They share names, or replace `operator new`.
        return "programs-" + pathlib.Path(source).stem
    return "programs-small"


def apart(files):
    """Files with a `main` each, or with names in common, go in a namespace each, after all that they include."""
    lines = []
    for source in files:
        for quoted, name in re.findall(r'^#include (["<])(.+)[">]', pathlib.Path(source).read_text(), re.M):
            beside = (root / source).parent / name
            lines.append(f'#include "{beside}"' if quoted == '"' and beside.exists() else f"#include <{name}>")
    return lines + [f'namespace unit{number} {{\n#include "{root / source}"\n}}' for number, source in enumerate(files)]


units = {}
for source in sources:
    units.setdefault(unit_of(source), []).append(source)

build.mkdir(parents=True, exist_ok=True)
failed = False
for name, files in units.items():
    if not name.startswith(group):
        continue
    separate = name == "programs-small"
    unit = build / f"{name}.cpp"
    unit.write_text("\n".join(apart(files) if separate else [f'#include "{root / source}"' for source in files]) + "\n")
    command = ["clang-tidy-14", "--quiet", f"--config-file={root}/.clang-tidy", "--header-filter=.*", unit, "--", *OPTIONS]
    print(name, flush=True)
    failed |= subprocess.run(command).returncode != 0
sys.exit(failed)
