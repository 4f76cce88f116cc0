"""Checks that a header includes only its own folder and earlier rows, and that no includes form a cycle."""
import graphlib
import pathlib
import re
import sys

ROWS = ["core", "ecs scene", "sprite tween", "animator timeline", "fsm rollback", "systems", "kineo", "entt spine", "io",
        "aseprite", "sfml"]
RANK = {part: rank for rank, row in enumerate(ROWS) for part in row.split()}
ALSO_ALLOWED = {("scene", "ecs")}  # The property table reaches components through the registry.


def part_of(header):
    return re.split(r"[/.]", header)[0]


root = pathlib.Path("include/kineo")
includes = {str(path.relative_to(root)): re.findall(r"#include <kineo/(.+?)>", path.read_text())
            for path in root.rglob("*.hpp")}
faults = [f"{header} may not include {other}" for header, others in includes.items() for other in others
          if part_of(other) != part_of(header) and RANK[part_of(other)] >= RANK[part_of(header)]
          and (part_of(header), part_of(other)) not in ALSO_ALLOWED]
graphlib.TopologicalSorter(includes).prepare()
sys.exit("\n".join(faults) or None)
