"""Compiles every ```cpp block of the manual, and checks its links: check_docs.py BUILD-FOLDER COMPILER-OPTION...

A block with `int main(` or `TEST_CASE(`, or one for raylib, is a whole file. One that starts with `// NAME.hpp` is that
header. One that starts with `// At namespace scope` goes before the later blocks of its page. Any other is the body of a
function, with the names of PRELUDE in scope.
"""
import pathlib
import re
import sys

from jobs import run_all

PRELUDE = """
#include <kineo/aseprite.hpp>
#include <kineo/entt.hpp>
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>
#include <SFML/Graphics.hpp>
using namespace kineo;
using namespace std::chrono_literals;
Registry registry;
Systems anim{registry};
Entity hero;
float dt;
sf::RenderWindow window;
"""
INCLUDE = re.compile(r"^#include .*$", re.M)


def anchors(page):
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", page.read_text(), re.M)]


build = pathlib.Path(sys.argv[1])
build.mkdir(parents=True, exist_ok=True)
files, hoisted, pages, faults = {}, [], [], []
for number, page in enumerate([pathlib.Path("README.md"), *sorted(pathlib.Path("docs").rglob("*.md"))]):
    text = page.read_text()
    parts = []
    for block in re.finditer(r"^```cpp\n(.*?)^```", text, re.M | re.S):
        code, line = block[1], text.count("\n", 0, block.start(1)) + 1
        place = f'#line {line} "{page}"\n'
        if header := re.match(r"// (\w+\.hpp)\n", code):
            (build / header[1]).write_text(place + code)
            continue
        if any(sign in code for sign in ("int main(", "TEST_CASE(", "kineo/raylib.hpp")):
            files[f"{page.stem}{number}-{line}.cpp"] = place + code
            continue
        hoisted += INCLUDE.findall(code)
        body = place + INCLUDE.sub("", code)
        if "struct kineo::" in code:  # a specialisation cannot stand in the page's namespace
            pages.append(body)
            continue
        parts.append(body if code.startswith("// At namespace scope") else f"void sample{line}() {{\n{body}}}\n")
    pages.append(f"namespace page{number} {{\n{''.join(parts)}}}\n")
    prose = re.sub(r"```.*?```|`.*?`", "", text, flags=re.S)
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        if not target.exists() or anchor and anchor not in anchors(target):
            faults.append(f"{page}: no {path}#{anchor}")
files["fragments.cpp"] = "\n".join(hoisted) + PRELUDE + "".join(pages)

for name, code in files.items():
    (build / name).write_text(code)
failed = run_all({name: ["g++", "-std=c++20", "-fsyntax-only", "-I.ci/stand_ins", *sys.argv[2:], build / name] for name in files})
faults += [f"{name} does not compile" for name in failed]
print(f"{len(files)} files of samples")
sys.exit("\n".join(faults) or None)
