"""What is judged, in a form that becomes both a model's request and a person's page."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Passage:
    label: str
    text: str = ""
    kind: Literal["part", "heading", "line", "option"] = "line"
    depth: int = 0


def as_text(passages: Iterable[Passage]) -> str:
    """A passage is always one line, so a game's words cannot pose as a heading or a grade."""
    marks = {"part": "\n# ", "heading": "\n## ", "line": "", "option": "- "}
    lines = []
    for passage in passages:
        words = ": ".join(filter(None, (passage.label, passage.text)))
        lines.append("  " * passage.depth + marks[passage.kind] + " ".join(words.split()))
    return "\n".join(lines).strip()
