"""A stored game, back into the replies that `assemble` would build it from.

Facts keep the game's ids, and a scene's number is its place among the main scenes, from 1. A reply holds
less than an edited scene can: `left_out` says what.
"""

from collections.abc import Iterator, Sequence
from typing import get_args

from medgame.clinical.catalogue import enquiries
from medgame.designer.model.critique import Answer
from medgame.designer.model.replies import (
    ActReply,
    AsideReply,
    ChartReply,
    DebriefReply,
    DetourReply,
    FactReply,
    LineReply,
    NameReply,
    OptionReply,
    OutlineReply,
    RequestReply,
    RescueReply,
    ScenePlan,
    SceneReply,
)
from medgame.designer.model.scene import FACT_KINDS
from medgame.story.case import Case
from medgame.story.cast import NARRATOR, Character, Room, curated_cast, curated_rooms
from medgame.story.chart import Chart
from medgame.story.plan import in_english
from medgame.story.storyline import Debrief, Decision, Grade, IllnessScript, Line, Option, Scene, Storyline

_WORDS_OF_REASONING = 60


def chart_reply(case: Case, chart: Chart) -> ChartReply:
    return ChartReply(
        playable=True,
        why_not="",
        patient_label=chart.patient.label,
        age_years=chart.patient.age_years,
        sex=chart.patient.sex or "unknown",
        died=chart.patient.died,
        diagnosis=chart.diagnosis.name,
        aliases=chart.diagnosis.aliases,
        other_candidates=[],
        working_diagnoses=[working.name for working in chart.working_diagnoses],
        facts=[
            FactReply(
                kind=fact.kind, phase=fact.phase, quote=case.text[fact.start : fact.end], text=fact.text
            )
            for fact in chart.facts
        ],
    )


def outline_reply(storyline: Storyline) -> OutlineReply:
    """A game keeps no outline, so a scene's question is its prompt, and its answer is its best options."""
    placed = [(number, scene) for number, act in enumerate(storyline.acts, 1) for scene in act.scenes]
    scenes, plans = storyline.main_scenes(), list[ScenePlan]()
    known: set[str] = set()
    for act, scene in placed:
        plans.append(_plan(act, scene, scenes[: len(plans)], known))
        known.update(plans[-1].opening_facts, plans[-1].outcome_facts)
    return OutlineReply(
        title=storyline.title,
        content_note=storyline.content_note,
        names=_names(storyline),
        acts=[ActReply(title=act.title, intro=act.intro) for act in storyline.acts],
        scenes=plans,
    )


def scene_reply(storyline: Storyline, number: int) -> SceneReply:
    *earlier, scene = storyline.main_scenes()[:number]
    decision, trap = scene.decision, _trap(scene)
    enquiry = decision is not None and decision.kind == "enquiry"
    memories = _memories(scene, earlier)
    return SceneReply(
        recall_if_chosen=_asides([line for line in memories if line.if_chosen]),
        recall_otherwise=_asides([line for line in memories if line.unless_chosen]),
        lines=_lines(scene.lines),
        prompt=decision.prompt if decision else "",
        needs=decision.needs if decision else [],
        options=[OptionReply.model_validate(o, from_attributes=True) for o in scene.options if not enquiry],
        requests=[_request(option, storyline.language) for option in scene.options if enquiry],
        outcome=_lines(scene.outcome),
        detour=_detour(trap) if trap else None,
    )


def left_out(storyline: Storyline, number: int) -> Iterator[str]:
    """What a scene holds and its reply cannot."""
    *earlier, scene = storyline.main_scenes()[:number]
    trap, memories = _trap(scene), _memories(scene, earlier)
    kept = trap.detour[:1] if trap else []
    if len(list(scene.with_detours())) > 1 + len(kept):
        yield "a second what-if"
    lines = [line for shown in (scene, *kept) for line in shown.lines + shown.outcome]
    if any(line.conditional and line not in memories for line in lines):
        yield "a line that is said only on some paths"


def debrief_reply(debrief: Debrief) -> DebriefReply:
    script = debrief.illness_script or IllnessScript()
    return DebriefReply(**debrief.model_dump(exclude={"illness_script"}), **script.model_dump())


def answer_reply(decision: Decision) -> Answer:
    """What the critic would answer if it agreed with the key, with the key's feedback as its reasoning."""
    ranked = sorted(
        enumerate(decision.options, 1), key=lambda o: (get_args(Grade).index(o[1].grade), not o[1].critical)
    )
    best = [(number, option) for number, option in ranked if option.grade == "best"]
    picked = {"ranking": ranked, "single": best[:1]}.get(decision.kind, best[: decision.limit])
    reasons: list[str] = []
    for feedback in dict.fromkeys(option.feedback for _, option in best):
        if reasons and len(" ".join([*reasons, feedback]).split()) >= _WORDS_OF_REASONING:
            break
        reasons.append(feedback)
    return Answer(reasoning=" ".join(reasons), picks=[number for number, _ in picked], problem="")


def _plan(act: int, scene: Scene, earlier: list[Scene], known: set[str]) -> ScenePlan:
    decision, trap = scene.decision, _trap(scene)
    opening = [fact for fact in _cited(_lines(scene.lines)) if fact not in known]
    return ScenePlan(
        act=act,
        title=scene.title,
        location=scene.location,
        kind=decision.kind if decision else "none",
        topic=decision.topic if decision else "none",
        scored=decision.scored if decision else False,
        recalls=_recalled(scene, earlier),
        opening_facts=opening,
        question=decision.prompt if decision else next((line.text for line in _lines(scene.lines)), ""),
        answer="; ".join(option.text for option in scene.options if option.grade == "best"),
        findable_facts=_cited(scene.options),
        outcome_facts=[f for f in _cited(_lines(scene.outcome)) if f not in known and f not in opening],
        trap=trap.text if trap else "",
        rescue=bool(trap and trap.detour[0].decision),
    )


def _cited(citing: Sequence[LineReply | Option]) -> list[str]:
    return list(dict.fromkeys(fact for one in citing for fact in one.facts))


def _names(storyline: Storyline) -> list[NameReply]:
    curated: list[Character | Room] = [*curated_cast(), *curated_rooms()]
    named: list[Character | Room] = [*storyline.cast, *storyline.rooms]
    usual = {(one.id, one.name) for one in curated} if in_english(storyline.language) else set()
    return [NameReply(id=one.id, name=one.name) for one in named if (one.id, one.name) not in usual]


def _trap(scene: Scene) -> Option | None:
    """The worst choice that has a what-if. Only a single or multiple decision's reply can hold one."""
    if scene.decision is None or scene.decision.kind not in ("single", "multiple"):
        return None
    return min((o for o in scene.options if o.detour), key=lambda o: o.grade != "harmful", default=None)


def _recalled(scene: Scene, earlier: list[Scene]) -> int:
    traps = {trap.id: number for number, one in enumerate(earlier, 1) if (trap := _trap(one))}
    asked = (option for line in scene.lines for option in line.if_chosen + line.unless_chosen)
    return next((traps[option] for option in asked if option in traps), 0)


def _memories(scene: Scene, earlier: list[Scene]) -> list[Line]:
    number = _recalled(scene, earlier)
    trap = _trap(earlier[number - 1]) if number else None
    return [line for line in scene.lines if trap and trap.id in line.if_chosen + line.unless_chosen]


def _lines(lines: list[Line]) -> list[LineReply]:
    return [LineReply.model_validate(line, from_attributes=True) for line in lines if not line.conditional]


def _asides(lines: Sequence[Line | LineReply]) -> list[AsideReply]:
    return [AsideReply(speaker=line.speaker, mood=line.mood, text=line.text) for line in lines]


def _request(option: Option, language: str) -> RequestReply:
    """`assemble` adds the names of each covered entry to the synonyms. Translated, they stay synonyms."""
    names = set(option.synonyms)
    entries = [entry for topic in FACT_KINDS for entry in enquiries(topic)] if in_english(language) else []
    covered = [entry for entry in entries if entry.text in names and names.issuperset(entry.synonyms)]
    theirs = {name for entry in covered for name in (entry.text, *entry.synonyms)}
    return RequestReply(
        text=option.text,
        grade=option.grade,
        feedback=option.feedback,
        covers=[entry.text for entry in covered],
        synonyms=[name for name in option.synonyms if name not in theirs],
        facts=option.facts,
        speaker=option.reply.speaker if option.reply else NARRATOR,
        reply=option.reply.text if option.reply else "",
    )


def _detour(trap: Option) -> DetourReply:
    scene = trap.detour[0]
    return DetourReply(
        option=trap.text,
        title=scene.title,
        lines=_asides(_lines(scene.lines)),
        rescue_prompt=scene.decision.prompt if scene.decision else "",
        rescue_options=[RescueReply.model_validate(o, from_attributes=True) for o in scene.options],
        closing=_asides(_lines(scene.outcome)),
    )
