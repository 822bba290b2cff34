"""The browser player: plain ES modules and CSS, which this module hands to a page. Private."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable

MAIN = "#player/main.js"
HOSTED_MAIN = "#player/hosted/main.js"
_IMPORT = re.compile(r'from "(#player/[^"]+)"')
# Comments and indentation. No string in the player spans lines or holds the start of a comment.
_FOR_READERS = re.compile(r"/\*[\s\S]*?\*/|^[ \t]*//.*|^[ \t]+", re.MULTILINE)
_STYLE_ORDER = ("theme", "frame", "stage", "cards", "decision", "chart", "debrief")


def modules(main: str = MAIN) -> dict[str, str]:
    """The source of `main` and of each module that it needs, by the name under which it is imported."""
    found: dict[str, str] = {}
    wanted = [main]
    while wanted:
        if (name := wanted.pop()) not in found:
            found[name] = _bare(files(__package__) / name.removeprefix("#player/"))
            wanted += _IMPORT.findall(found[name])
    return dict(sorted(found.items()))


def style() -> str:
    return "".join(_bare(files(__package__) / "styles" / f"{name}.css") for name in _STYLE_ORDER)


def _bare(file: Traversable) -> str:
    return re.sub(r"\n+", "\n", _FOR_READERS.sub("", file.read_text("utf-8")))
