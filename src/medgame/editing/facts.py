"""Edits to the chart's facts."""

from collections.abc import Iterator

from medgame.checks.places import all_lines, decision_path, option_path
from medgame.clinical.measurements import find_measurements
from medgame.clinical.numbers import unsourced
from medgame.editing.ids import Ids
from medgame.editing.names import Names
from medgame.editing.settling import Edit, settled
from medgame.errors import GameError
from medgame.story.cast import NARRATOR
from medgame.story.chart import Fact, Measurement
from medgame.story.game import Game
from medgame.story.storyline import Line


def new_fact(game: Game, start: int, end: int) -> Fact:
    """A fact in the report's own words, of the kind and step of the fact before it there."""
    text = " ".join(game.case.text[start:end].split())
    earlier = max((f for f in game.chart.facts if f.start <= start), key=lambda f: f.start, default=None)
    return Fact(
        id=Ids(game).new("f", start, end),
        kind=earlier.kind if earlier else "history",
        phase=earlier.phase if earlier else 0,
        text=text,
        start=start,
        end=end,
    )


def put_fact(game: Game, fact: Fact, told_in: str = "") -> Edit:
    """Add or replace a fact. With `told_in`, the narrator tells it at the end of that scene's opening."""
    if not 0 <= fact.start < fact.end <= len(game.case.text):
        raise GameError("A fact needs a passage of the report.")
    after = game.model_copy(deep=True)
    facts, old = after.chart.facts, after.chart.facts_by_id().get(fact.id)
    notes = []
    # The chart plots the measurements, and no check reads them, so they must not outlive their words.
    if _outdated(game, fact, old) and (read := _measured(game, fact)) != fact.measurements:
        fact = fact.model_copy(update={"measurements": read})
        listed = Names(game).value("measurements", fact.model_dump()["measurements"]).replace("\n", "; ")
        notes.append(f"Its measurements were read from the passage: {listed or 'there are none'}.")
    if old:
        facts[facts.index(old)] = fact
    else:
        facts.insert(next((n for n, f in enumerate(facts) if f.start > fact.start), len(facts)), fact)
    for scene in after.storyline.main_scenes():
        if scene.id == told_in:
            scene.lines.append(Line(speaker=NARRATOR, text=fact.text, facts=[fact.id]))
    if old and old.text != fact.text and any(uses(game, fact.id)):
        notes.append("The lines that tell this fact keep their words. Check that they still agree with it.")
    return settled(game, after, *notes)


def remove_fact(game: Game, fact_id: str) -> Edit:
    facts = [fact for fact in game.chart.facts if fact.id != fact_id]
    return settled(game, game.model_copy(update={"chart": game.chart.model_copy(update={"facts": facts})}))


def uses(game: Game, fact_id: str) -> Iterator[tuple[str, str]]:
    """The path of each part that tells, reveals or needs a fact, with its words unless it is an option."""
    for scene in game.storyline.all_scenes():
        yield from ((path, line.text) for path, line in all_lines(scene) if fact_id in line.facts)
        if scene.decision and fact_id in scene.decision.needs:
            yield decision_path(scene), scene.decision.prompt
        for option in scene.options:
            if fact_id in option.facts and not (option.reply and fact_id in option.reply.facts):
                yield option_path(scene, option), ""


def _outdated(game: Game, fact: Fact, old: Fact | None) -> bool:
    if old is None:
        return not fact.measurements
    reworded = (old.text, old.start, old.end) != (fact.text, fact.start, fact.end)
    if fact.measurements != old.measurements or not reworded:
        return False
    passage = game.case.text[fact.start : fact.end]
    lost = any(unsourced(m.value, fact.text) or unsourced(m.value, passage) for m in fact.measurements)
    return lost or bool(unsourced(fact.text, old.text))


def _measured(game: Game, fact: Fact) -> list[Measurement]:
    """A value that the fact already has keeps its name and flag, which a teacher may have set."""
    passage = game.case.text[fact.start : fact.end]
    held = [m for m in fact.measurements if not unsourced(m.value, fact.text) + unsourced(m.value, passage)]
    if fact.kind in ("patient", "complaint", "history"):
        return held
    values = {measurement.value for measurement in held}
    found = find_measurements(passage, game.chart.patient)
    return held + [m for m in found if m.value not in values and not unsourced(m.value, fact.text)]
