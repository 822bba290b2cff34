"""What follows from any edit: no reference is left dangling, and each consequence is told."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from medgame.checks.places import all_lines, decision_path, option_path
from medgame.editing.names import Names, quoted
from medgame.editing.parts import parts_of
from medgame.story.finding import Finding
from medgame.story.game import Game
from medgame.story.storyline import Line, Scene


@dataclass(frozen=True)
class Edit:
    game: Game
    notes: list[str] = field(default_factory=list)
    """What else changed, beyond what was asked for."""


def settled(before: Game, after: Game, *notes: str) -> Edit:
    """`after`, an edit of `before`, with its references mended. Neither is altered."""
    if (after.chart, after.storyline) == (before.chart, before.storyline):
        return Edit(before)
    game = after.model_copy(deep=True, update={"sign_off": None})
    told = [*notes, *_mend_conditions(game), *_mend_citations(game)]
    game.findings = list(_findings_that_remain(before, game))
    return Edit(game, told)


def offered_before(game: Game) -> Iterator[tuple[Scene, set[str], set[str]]]:
    """Each scene, with the options that its opening lines and its outcome can recall."""

    def walk(scene: Scene, offered: set[str]) -> Iterator[tuple[Scene, set[str], set[str]]]:
        own = {option.id for inner in scene.with_detours() for option in inner.options}
        yield scene, offered, offered | own
        for option in scene.options:
            sofar = offered | {each.id for each in scene.options}
            for detour in option.detour:
                yield from walk(detour, sofar)
                sofar = sofar | {each.id for each in detour.options}

    offered: set[str] = set()
    for main in game.storyline.main_scenes():
        yield from walk(main, offered)
        offered = offered | {option.id for inner in main.with_detours() for option in inner.options}


def _mend_conditions(game: Game) -> Iterator[str]:
    names = Names(game)
    for scene, early, late in list(offered_before(game)):
        place = names.place(f"scenes/{scene.id}")
        for lines, offered in ((scene.lines, early), (scene.outcome, late)):
            for line in list(lines):
                # Without its condition it would be said to everyone, about a choice that nobody made.
                if line.if_chosen and offered.isdisjoint(line.if_chosen):
                    lines.remove(line)
                    reason = "it recalled a choice that is no longer offered before it"
                    yield f"{place}: the line “{line.text}” was removed, as {reason}."
                elif _forget(line, offered):
                    result = (
                        "is now said to every learner" if not line.conditional else "recalls fewer choices"
                    )
                    yield f"{place}: the line {quoted(line.text)} {result}."
        for option in scene.options:
            if option.reply:
                _forget(option.reply, late)


def _forget(line: Line, offered: set[str]) -> bool:
    had = line.if_chosen, line.unless_chosen
    line.if_chosen, line.unless_chosen = ([each for each in options if each in offered] for options in had)
    return (line.if_chosen, line.unless_chosen) != had


def _mend_citations(game: Game) -> Iterator[str]:
    names = Names(game)

    def dropped(cited: list[str]) -> bool:
        count = len(cited)
        cited[:] = [fact for fact in cited if fact in names.facts]
        return len(cited) < count

    for scene in game.storyline.all_scenes():
        for path, line in all_lines(scene):
            if dropped(line.facts):
                yield f"{names.place(path)} told a fact that is gone. It still says: “{line.text}”"
        if scene.decision and dropped(scene.decision.needs):
            yield f"{names.place(decision_path(scene))} needed a fact that is gone. Is it still fair?"
        for option in scene.options:
            if dropped(option.facts):
                yield f"{names.place(option_path(scene, option))} no longer reveals a fact that is gone."


def _findings_that_remain(before: Game, game: Game) -> Iterator[Finding]:
    """A stored doubt follows its part, and goes with it."""
    old = parts_of(before)
    new = parts_of(game, old)
    keys = {part.path: key for key, part in old.items()}
    for finding in game.findings:
        key = keys.get(finding.path)
        if key is None:
            yield finding
        elif key in new:
            yield finding.model_copy(update={"path": new[key].path})
