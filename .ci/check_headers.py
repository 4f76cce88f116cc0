"""Compiles each header alone: check_headers.py BUILD-FOLDER CLANG OPTION...

To save parsing the same text hundreds of times, a few much-used headers are precompiled. A header starts from one of
those only if it includes that one anyway, so it still sees nothing that it did not ask for.
"""
import functools
import pathlib
import re
import sys

from headers import HEADERS
from jobs import run_all

build, compiler = pathlib.Path(sys.argv[1]), sys.argv[2:]
PRECOMPILED_COUNT = 24


@functools.cache
def included_by(header):
    """What it always includes when Kineo is header-only."""
    text = re.sub(r"^#if(?!ndef KINEO_COMPILED).*?^#endif", "", HEADERS.get(header, ""), flags=re.M | re.S)
    return re.findall(r"^#include <(.+?)>", text, re.M)


@functools.cache
def reached_from(header):
    """The header, and all that it leads to."""
    found, waiting = set(), [header]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += included_by(name)
    return found


def starts_from(header, base):
    """A base that leads back to the header would hide what that forgets to include."""
    return base == header or base in reached_from(header) and header not in reached_from(base)


@functools.cache
def cost(header):
    """A rough time to parse, in lines of Kineo. Another library's header counts as many more than a standard one."""
    return sum(HEADERS[name].count("\n") if name in HEADERS else 4000 if "." in name else 150
               for name in reached_from(header))


def saving(base):
    """What precompiling `base` would save, less the work of doing so, which is about three parses."""
    return sum(max(0, cost(base) - cost(base_of.get(header, ""))) for header in HEADERS
               if starts_from(header, base)) - 3 * cost(base)


def including(header, name):
    """Writes a file that only includes `header`."""
    path = build / name / header.replace("/", "-")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#include <{header}>\n")
    return path


base_of = {}
for _ in range(PRECOMPILED_COUNT):
    best = max(HEADERS, key=saving)
    base_of |= {header: best for header in HEADERS
                if starts_from(header, best) and cost(best) > cost(base_of.get(header, ""))}

bases = {base: including(base, "precompiled") for base in base_of.values()}
failed = run_all({base: [*compiler, "-fpch-instantiate-templates", "-x", "c++-header", path, "-o", f"{path}.pch"]
                  for base, path in bases.items()})
if not failed:
    checks = {}
    for header, text in HEADERS.items():
        check = [*compiler, "-fsyntax-only", "-x", "c++", including(header, "alone")]
        checks[header] = check + (["-include-pch", f"{bases[base_of[header]]}.pch"] if header in base_of else [])
        if "/detail/" not in header and re.search("KINEO_COMPILED|KINEO_DETAIL_DEFINITIONS", text):
            checks[f"{header} with kineo::compiled"] = check + ["-DKINEO_COMPILED"]
    failed = run_all(checks)
for path in bases.values():
    pathlib.Path(f"{path}.pch").unlink(missing_ok=True)
print(f"{len(HEADERS)} headers")
sys.exit("\n".join(f"{header} does not compile alone" for header in failed) or None)
