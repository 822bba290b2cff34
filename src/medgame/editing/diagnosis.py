"""Correcting the diagnosis, and finding the words that were written for the old one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from medgame.checks.places import option_path
from medgame.clinical.names import mentions, words
from medgame.editing.difference import PROSE
from medgame.editing.names import Names, field_label, quoted
from medgame.editing.parts import parts_of, rebuilt
from medgame.editing.settling import Edit, settled
from medgame.story.chart import Diagnosis
from medgame.story.finding import warning
from medgame.story.game import Game
from medgame.story.storyline import Scene

_ABOUT_THE_OLD = ("uncertain-diagnosis", "changed-diagnosis")


@dataclass(frozen=True)
class Mention:
    """A text that names a former diagnosis."""

    id: str
    path: str
    place: str
    text: str
    replaced: str
    """The text with the new name for the old, or the text itself if no swap is safe."""


def correct_diagnosis(game: Game, diagnosis: Diagnosis, working: list[Diagnosis], *, same: bool) -> Edit:
    """`same` says that a new name is only another for the same condition."""
    after, old = game.model_copy(deep=True), game.chart.diagnosis
    new = after.chart.diagnosis = diagnosis.model_copy(deep=True)
    after.chart.working_diagnoses = working
    if words(new.name) == words(old.name):
        return settled(game, after)
    notes = []
    after.findings = [finding for finding in after.findings if finding.code != "uncertain-diagnosis"]
    if same:
        new.aliases = list(dict.fromkeys(name for name in [*new.aliases, old.name] if name != new.name))
        return settled(game, after, f"{quoted(old.name)} is kept as another name for it.")
    # Left in, the old names would let the old answer pass as right.
    if old.aliases and new.aliases == old.aliases:
        new.aliases = []
        notes.append(f"The old diagnosis's other names were removed: {', '.join(old.aliases)}.")
    for scene in after.storyline.main_scenes():
        if scene.is_commitment:
            notes += _new_answer(scene, new)
    message = (
        f'The diagnosis was changed from "{old.name}" to "{new.name}". The clues, grades, feedback and '
        "debrief were written for the old one, so read them all."
    )
    after.findings = [finding for finding in after.findings if finding.code not in _ABOUT_THE_OLD]
    after.findings.append(warning("changed-diagnosis", "chart/diagnosis", message))
    return settled(game, after, *notes)


def _new_answer(scene: Scene, diagnosis: Diagnosis) -> Iterator[str]:
    best = [option for option in scene.options if option.grade == "best"]
    names = [words(name) for name in diagnosis.names]
    right = next((option for option in scene.options if words(option.text) in names), None)
    if right is None:
        for option in best[:1]:
            yield f"The best answer {quoted(option.text)} now names the new one. Check its feedback."
            option.text = diagnosis.name
    elif right not in best:
        for option in best:
            option.grade, option.critical, option.team = "poor", False, False
            yield f"The answer {quoted(option.text)} is now graded poor. Check its feedback."
        lost = " Its detour was removed." if right.detour else ""
        right.grade, right.detour, right.team = "best", [], True
        yield f"The answer {quoted(right.text)} is now graded best. Check its feedback.{lost}"


def old_mentions(game: Game, old: list[str]) -> list[Mention]:
    """Each text that has one of these names, if the present diagnosis does not share it."""
    new, names = game.chart.diagnosis, Names(game)
    shared = [words(name) for name in new.names]
    gone = [name for name in old if name and words(name) not in shared]
    # "Chronic gout" does not name the old "gout".
    present = _pattern([name for name in new.names if any(mentions(name, each) for each in gone)])
    wrong = {option_path(s, o) for s in game.storyline.all_scenes() for o in s.options if o.grade != "best"}
    found = []
    for key, part in parts_of(game).items():
        for field, number, text in _texts(part.fields) if part.kind != "diagnosis" else ():
            if any(mentions(present.sub("…", text), name) for name in gone):
                label = "" if field == "text" else f": {field_label(field).lower()}"
                # A fact answers to the report, and a wrong answer must not be renamed as the right one.
                replaced = text if part.kind == "fact" or part.path in wrong else _swap(text, gone, new)
                place = names.place(part.path) + label
                found.append(Mention(f"{key} {field} {number}", part.path, place, text, replaced))
    return found


def put_texts(game: Game, texts: Mapping[str, str]) -> Edit:
    """Replace texts, by the ids of their mentions."""
    parts = parts_of(game)
    for name, text in texts.items():
        key, field, number = name.split(" ")
        if isinstance(parts[key].fields[field], list):
            parts[key].fields[field][int(number)] = text
        else:
            parts[key].fields[field] = text
    return settled(game, rebuilt(parts, game))


def _texts(fields: Mapping[str, object]) -> Iterator[tuple[str, int, str]]:
    for field, value in fields.items():
        if field in PROSE:
            for number, text in enumerate(value if isinstance(value, list) else [value]):
                yield field, number, str(text)


def _pattern(names: list[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    # An abbreviation matches in capitals only. Any other name does in British or American spelling.
    each = (
        re.escape(name) if name.isupper() else f"(?i:{re.sub('[ao]?e', '[ao]?e', re.escape(name.lower()))})"
        for name in longest_first
    )
    return re.compile(rf"(?<!\w)(?:{'|'.join(each) or '(?!)'})(?!\w)")


def _swap(text: str, gone: list[str], new: Diagnosis) -> str:
    def name(match: re.Match[str]) -> str:
        if words(match[0]) == words(new.name):
            return match[0]
        # In mid-sentence it loses its capital, unless it looks like an eponym or an abbreviation.
        common = match[0][0].islower() and new.name[1:] == new.name[1:].lower() and "'" not in new.name
        return new.name[0].lower() + new.name[1:] if common else new.name

    return _pattern([*gone, new.name]).sub(name, text)
