"""Checks the layout of the headers: what each may include, that no includes form a cycle, and that private ones lie in
a `detail` folder."""
import graphlib
import re
import sys

from headers import HEADERS, own_includes

# A header includes only its own folder and earlier rows. A top-level header counts as the folder of its name, and
# the top-level `detail` belongs to `systems.hpp`.
ROWS = ["core", "playback", "ecs", "scene", "clip tween", "sprite", "animator timeline", "fsm rollback", "systems",
        "kineo", "skeleton render", "entt spine", "io", "aseprite xml", "sfml sdl raylib"]
RANK = {part: rank for rank, row in enumerate(["fwd", *ROWS]) for part in row.split()}


def part_of(header):
    part = re.split(r"[/.]", header)[1]
    return "systems" if part == "detail" else part


def holds_only_detail(text):
    """Whether a header declares something in a `detail` namespace, and nothing outside one."""
    code = re.sub(r"//.*|^#(.*\\\n)*.*", "", text, flags=re.M)
    code = re.sub(r""""(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'""", "", code)
    scopes, in_detail = [], False
    for token in re.finditer(r"namespace ([\w:]+) \{|\S", code):
        private = "detail" in "::".join(scopes).split("::")
        if token[1] or (private and token[0] == "{"):
            scopes.append(token[1] or "")
        elif token[0] == "}":
            scopes.pop()
        elif not private:
            return False
        else:
            in_detail = True
    return in_detail


includes = {header: own_includes(header) for header in HEADERS}
faults = [f"{header} is in no row of the layout" for header in HEADERS if part_of(header) not in RANK]
faults = faults or [f"{header} may not include {other}" for header, others in includes.items() for other in others
                    if part_of(other) != part_of(header) and RANK[part_of(other)] >= RANK[part_of(header)]]
faults += [f"{header} holds only detail names, so it belongs in a detail folder" for header, text in HEADERS.items()
           if "/detail/" not in header and holds_only_detail(text)]
# A header and the definitions that it includes at its end, unless kineo::compiled holds them, include each other.
graphlib.TopologicalSorter({header: own_includes(header, definitions=False) for header in HEADERS}).prepare()
sys.exit("\n".join(faults) or None)
