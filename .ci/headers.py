"""The library's headers, for the scripts that check them. Run those from the project's root."""
import pathlib
import re

# The text of each header, by the name that it is included under.
HEADERS = {path.relative_to("include").as_posix(): path.read_text()
           for path in sorted(pathlib.Path("include").rglob("*.hpp"))}


def own_includes(header, definitions=True):
    text = HEADERS[header] if definitions else HEADERS[header].split("#ifndef KINEO_COMPILED")[0]
    return re.findall(r"^#include <(kineo/.+?)>", text, re.M)
