"""Finding the part of a document that tells the patient's story."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from medgame.errors import CaseError
from medgame.readers.document import Block
from medgame.readers.headings import (
    gives_age,
    introduces_patient,
    is_heading,
    patient_label,
    role,
    unnumbered,
)

CAPTION = re.compile(
    r"(?:(?i:fig(?:ure|\.)?|table|video) ?(?:\d{1,2}|[IVX]{1,4}))(?: ?[.:|–—] ?| )[A-Z(](?!\W*\))"
)
_RUN_IN = re.compile(r"([^:]{4,40}): (?=\S)")
_OPENING = ("abstract", "introduction", "background")
_MOST_STARTS = 4  # Abstracts in three languages, then the article.
_NO_CASE = (
    "No section of it describes one patient. Copy the patient's story into a text file, "
    'or head it "Case presentation".'
)


@dataclass
class _Section:
    role: str | None
    heading: Block | None = None
    blocks: list[Block] = field(default_factory=list)

    def has(self, test: Callable[[str], bool]) -> bool:
        return any(block.kind == "paragraph" and test(block.text) for block in self.blocks)


def case_blocks(blocks: list[Block], is_article: bool) -> list[Block]:
    """Drop an article's abstract, introduction, discussion and references. A bare case passes whole."""
    sections = _sections(list(_with_headings(blocks)))
    roles = {section.role for section in sections}
    opens = bool(roles & {"abstract", "introduction"}) or {"background", "case"} <= roles
    is_article = is_article or (opens and "closing" in roles)
    runs = [_run(sections[start:]) for start in _starts(sections, is_article)[:_MOST_STARTS]]
    if is_article:
        runs = [[block for block in run if block.kind != "aside"] for run in runs]
    # A structured abstract has a "Case presentation" of its own, shorter than the real one.
    return max(runs, key=lambda run: sum(len(block.text) for block in run))


def _with_headings(blocks: list[Block]) -> Iterator[Block]:
    """Mark the headings and captions that were typed as plain text."""
    for block in blocks:
        run_in = _RUN_IN.match(block.text) if block.kind in ("paragraph", "aside") else None
        if block.kind != "row" and CAPTION.match(block.text):
            yield Block("caption", block.text)
        elif block.kind == "heading" or (block.kind != "row" and is_heading(block.text)):
            yield Block("heading", unnumbered(block.text), block.level)
        elif run_in and block.kind == "paragraph" and _opens_section(run_in[1]):
            yield Block("heading", run_in[1])
            yield Block(block.kind, block.text[run_in.end() :])
        else:
            yield block


def _opens_section(label: str) -> bool:
    """A radiologist's "Conclusion:" or a nurse's "Comments:" is part of the case."""
    kind = role(label)
    return kind in ("abstract", "introduction", "case") or label.lower() in ("discussion", "references")


def _sections(blocks: list[Block]) -> list[_Section]:
    sections = [_Section(None)]
    for block in blocks:
        kind = None
        if block.kind == "heading":
            kind = "patient" if patient_label(block.text) else role(block.text) or "clinical"
        if kind and not _is_inside(sections[-1], block, kind):
            sections.append(_Section(kind, block))
        else:
            sections[-1].blocks.append(block)
    return sections


def _is_inside(section: _Section, heading: Block, kind: str) -> bool:
    """A subheading of the discussion is discussion, even if it is "Treatment"."""
    deeper = section.heading is not None and 0 < section.heading.level < heading.level
    if section.role in ("introduction", "methods"):
        return deeper and kind != "case"
    return deeper and section.role in ("abstract", "closing")


def _starts(sections: list[_Section], is_article: bool) -> list[int]:
    roles = [section.role for section in sections]
    headed = [at for at, kind in enumerate(roles) if kind in ("case", "patient")]
    has_opening = any(kind in _OPENING for kind in roles[: headed[-1] if headed else None])
    if not is_article and not has_opening and "methods" not in roles:
        return [0, *headed[:1]] if not headed or sections[0].has(gives_age) else headed[:1]
    if headed:
        return [at for at in headed if at == headed[0] or roles[at - 1] in (*_OPENING, "closing")]
    return [_unheaded_start(sections, is_article)]


def _unheaded_start(sections: list[_Section], is_article: bool) -> int:
    """Where the story starts when no heading says "Case"."""
    roles = [section.role for section in sections]
    end = max((at for at, kind in enumerate(roles) if kind == "introduction"), default=0)
    end = next((at for at in range(end, len(roles)) if roles[at] == "closing"), len(roles))
    # In an article, what comes before the introduction is its front page, and its abstract gives an age too.
    first = max((at + 1 for at in range(end) if roles[at] in ("abstract", "introduction")), default=0)
    front = range(0 if is_article and "abstract" in roles else first)
    order: list[int] = [*range(first, end), *reversed(front)]
    for at in order:
        if sections[at].has(introduces_patient if "methods" in roles else gives_age):
            sections[at].role = "clinical" if roles[at] == "background" else None
            return at
    if "methods" in roles:
        raise CaseError("It reports a trial or study, with methods and results, not one patient's case.")
    if first == end and is_article:
        raise CaseError(_NO_CASE)
    return first if first < end else 0


def _run(sections: list[_Section]) -> list[Block]:
    """The story from its first section to the discussion, and any later patients' stories."""
    kept: list[Block] = []
    patients: set[int] = set()
    is_open = True
    for at, section in enumerate(sections):
        label = section.heading and patient_label(section.heading.text)
        if label and label.number not in patients and (is_open or patients):
            patients.add(label.number)
            is_open = True
        elif at and section.role in ("abstract", "introduction", "closing"):
            is_open = False
        if is_open and section.role != "methods":
            if section.heading and section.role in ("clinical", "background", "patient"):
                kept.append(section.heading)
            kept += section.blocks
    return kept
