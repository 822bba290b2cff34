"""One scene, rewritten to a teacher's note.

The reply is a change to the stored scene, not a new scene, so whatever it cannot say survives: detours,
conditions, synonyms and ids.
"""

import json
from collections.abc import Iterator
from typing import Literal

from medgame.checks import check_story
from medgame.designer.draft import Brief
from medgame.designer.model import prompts
from medgame.designer.model.replies import LineReply, OptionReply, Reply
from medgame.editing import Names
from medgame.editing.ids import Ids
from medgame.editing.rechecking import mended_and_new
from medgame.editing.story import cited_in, put_scene
from medgame.llm import Request
from medgame.story.cast import NARRATOR
from medgame.story.finding import Finding
from medgame.story.game import Game
from medgame.story.storyline import Decision, DecisionKind, Line, Option, Scene, Topic


class RevisedLine(LineReply):
    was: str


class RevisedOption(OptionReply):
    was: str
    synonyms: list[str]
    speaker: str
    reply: str


class Revised(Reply):
    remark: str
    title: str
    lines: list[RevisedLine]
    kind: Literal["none", DecisionKind]
    topic: Literal["none", Topic]
    prompt: str
    needs: list[str]
    limit: int
    options: list[RevisedOption]
    removed: list[str]
    outcome: list[RevisedLine]


def rewrite_request(game: Game, scene: Scene, note: str, turned_down: int = 0) -> Request[Revised]:
    """`turned_down` counts the earlier rewrites for this note, which would otherwise come from the cache."""
    chart, story = game.chart, game.storyline
    scenes = story.main_scenes()
    place = next(number for number, main in enumerate(scenes) if scene in main.with_detours())
    said = [line for main in scenes[:place] for line in main.lines + main.outcome]
    said += [] if scenes[place] is scene else scenes[place].lines
    known = {fact for line in said if not line.conditional for fact in line.facts}
    told = cited_in(scene)
    again = f"\n\n(This is try {turned_down + 1}. The teacher turned down the earlier ones.)"
    prompt = prompts.fill(
        "revise",
        title=story.title,
        report=prompts.report(game.case),
        patient=chart.patient.label,
        diagnosis=chart.diagnosis.name,
        outline=prompts.bullets(_outline(scenes, scene)),
        known=prompts.fact_list(fact for fact in chart.facts if fact.id in known),
        told=prompts.fact_list(fact for fact in chart.facts if fact.id in told),
        hidden=prompts.fact_list(
            fact for fact in chart.facts if fact.id not in known and fact.id not in told
        ),
        cast=prompts.cast_list(story.cast),
        scene=json.dumps(_shown(scene), ensure_ascii=False, indent=1),
        note=note + (again if turned_down else ""),
        secrecy=_secrecy(game, scene, committed=_committed(scenes, place, scene)),
        rules="\n\n".join(_rules(scene, detour=scenes[place] is not scene)),
    )
    instructions = prompts.instructions(Brief(story.level, story.language))
    return Request("revise", instructions, prompt, Revised, lambda reply: _faults(game, scene, reply))


def rewritten(game: Game, scene: Scene, reply: Revised) -> Scene:
    lines, ids = _labelled_lines(scene), Ids(game)
    decision = None
    if reply.kind != "none":
        old = scene.decision
        decision = Decision(
            id=old.id if old else ids.new("d", scene.id),
            kind=reply.kind,
            topic=reply.topic if reply.topic != "none" else old.topic if old else "management",
            prompt=reply.prompt,
            scored=old.scored if old else scene in game.storyline.main_scenes(),
            needs=reply.needs,
            limit=reply.limit if reply.limit > 0 else None,
            options=_options(scene, reply, ids),
        )
    update = {
        "title": reply.title.strip() or scene.title,
        "lines": [_line(line, lines) for line in reply.lines],
        "decision": decision,
        "outcome": [_line(line, lines) for line in reply.outcome],
    }
    return scene.model_copy(update=update)


def _labelled_lines(scene: Scene) -> dict[str, Line]:
    return {f"L{number}": line for number, line in enumerate(scene.lines + scene.outcome, 1)}


def _labelled_options(scene: Scene) -> dict[str, Option]:
    return {f"C{number}": option for number, option in enumerate(scene.options, 1)}


def _shown(scene: Scene) -> dict[str, object]:
    lines = [
        {"label": label, **line.model_dump(include=set(LineReply.model_fields))}
        | ({"only_on_some_paths": True} if line.conditional else {})
        for label, line in _labelled_lines(scene).items()
    ]
    options = [
        {"label": label, **option.model_dump(include=set(OptionReply.model_fields))}
        | ({"speaker": option.reply.speaker, "reply": option.reply.text} if option.reply else {})
        | ({"has_detour": True} if option.detour else {})
        for label, option in _labelled_options(scene).items()
    ]
    head: dict[str, object] = {"kind": "none", "topic": "none", "prompt": "", "needs": [], "limit": 0}
    if scene.decision:
        head |= scene.decision.model_dump(include=set(head), exclude_none=True)
    opening, outcome = lines[: len(scene.lines)], lines[len(scene.lines) :]
    return {"title": scene.title, "lines": opening, **head, "options": options, "outcome": outcome}


def _line(reply: RevisedLine, lines: dict[str, Line]) -> Line:
    same = (line for line in lines.values() if line.text == reply.text)
    old = lines.get(reply.was) or next(same, None) or Line(speaker=NARRATOR, text="")
    return old.model_copy(update=reply.model_dump(exclude={"was"}))


def _options(scene: Scene, reply: Revised, ids: Ids) -> list[Option]:
    old = _labelled_options(scene)
    by_text = {option.text: label for label, option in old.items()}
    kept = {label: option for label, option in old.items() if label not in reply.removed}
    added = []
    for revised in reply.options:
        if label := by_text.get(revised.text) or (revised.was if revised.was in old else None):
            kept[label] = _option(old[label], revised)
        else:
            name = ids.new("o", scene.id, revised.text)
            added.append(_option(Option(id=name, text="", grade="poor", feedback=""), revised))
    return [kept[label] for label in old if label in kept] + sorted(added, key=lambda option: option.id)


def _option(old: Option, reply: RevisedOption) -> Option:
    update = reply.model_dump(include=set(OptionReply.model_fields))
    update["synonyms"] = old.synonyms + [name for name in reply.synonyms if name not in old.synonyms]
    update["detour"] = old.detour if reply.grade in ("poor", "harmful") else []
    spoken = old.reply or Line(speaker=NARRATOR, text="")
    facts = spoken.facts if old.reply and reply.facts == old.facts else reply.facts
    said = {"speaker": reply.speaker or spoken.speaker, "text": reply.reply, "facts": facts}
    update["reply"] = spoken.model_copy(update=said) if reply.reply.strip() else None
    return old.model_copy(update=update)


def unknown_names(game: Game, reply: Revised) -> list[str]:
    """Faults with which `rewritten` cannot build the scene."""
    names, lines = Names(game), reply.lines + reply.outcome
    speakers = {line.speaker for line in lines} | {o.speaker for o in reply.options if o.reply and o.speaker}
    cited = {*reply.needs, *(fact for line in lines for fact in line.facts)}
    cited |= {fact for option in reply.options for fact in option.facts}
    faults = [f'The cast has no speaker "{name}".' for name in sorted(speakers - names.speakers.keys())]
    return faults + [f'The chart has no fact "{name}".' for name in sorted(cited - names.facts.keys())]


def _faults(game: Game, scene: Scene, reply: Revised) -> list[str]:
    labels = {"", *_labelled_lines(scene), *_labelled_options(scene)}
    used = {*reply.removed, *(o.was for o in reply.options), *(s.was for s in reply.lines + reply.outcome)}
    faults = [f'The scene has no label "{label}".' for label in sorted(used - labels)]
    if unknown := unknown_names(game, reply):
        return faults + unknown
    after = put_scene(game, rewritten(game, scene, reply)).game
    _, new = mended_and_new(game, _findings(game), after, _findings(after))
    names = Names(after)
    return faults + [f"{names.place(f.path)}: {f.message}" for f in new if f.severity == "error"]


def _findings(game: Game) -> list[Finding]:
    return check_story(game.case, game.chart, game.storyline)


def _outline(scenes: list[Scene], scene: Scene) -> Iterator[str]:
    for main in scenes:
        mark = " (THIS SCENE)" if main is scene else ""
        yield f"{main.title}{mark}: {main.decision.prompt if main.decision else 'no decision'}"
        for option in main.options:
            if scene in option.detour:
                yield f'{scene.title} (THIS SCENE): a what-if after the choice "{option.text}"'


def _committed(scenes: list[Scene], place: int, scene: Scene) -> bool:
    return any(main.is_commitment and main is not scene for main in scenes[: place + 1])


def _secrecy(game: Game, scene: Scene, *, committed: bool) -> str:
    if committed:
        return prompts.phrase("after_commitment")
    topic = scene.decision.topic if scene.decision else ""
    name = {"diagnosis": "commitment", "differential": "differential"}.get(topic, "before_commitment")
    names = "; ".join(game.chart.diagnosis.names)
    return prompts.phrase(name, names=names, rules=prompts.fill("commitment_rules"))


def _rules(scene: Scene, *, detour: bool) -> Iterator[str]:
    yield prompts.fill("line_rules")
    if not scene.decision or scene.decision.kind != "enquiry":
        yield prompts.fill("choice_rules")
    if detour:
        yield prompts.fill("detour_rules")
