"""What is measured of each case. Every figure is a share or a mean of one of these."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean
from typing import Literal

from medgame.bench.runs import Result, Track, Validity

FIRST, REPAIRED = "First attempt", "Repaired"
BY_STAGE, BY_TOOL = "Strict first replies, by stage", "Task-wise at the first attempt, by tool"
DRAFT, GAME = "Before the critique", "In the finished game"
COST, APART = "Cost of a case", "Not scored"

FAULTS = {
    "Leaks": ("spoiler", "hindsight", "future-fact"),
    "Unsourced facts": (
        *("no-source", "quote-not-found", "unsourced-number"),
        *("changed-unit", "unsourced-side", "changed-negation"),
    ),
    "Question flaws": (
        *("longest-option", "echo", "combined-option", "absolute-word"),
        *("negative-prompt", "option-letter", "overlapping-option"),
    ),
}
_STAGES = ("chart", "outline", "scene", "debrief", "game")
_TOOLS = ("character_gen", "location_gen", "modification", "fusion", "speech", "video")
_SIZES = ("facts", "decisions")
_COSTS = {
    "replies": ("Replies", ".1f"),
    "input_tokens": ("Tokens in", ".0f"),
    "output_tokens": ("Tokens out", ".0f"),
    "model_seconds": ("Model seconds", ".1f"),
    "seconds": ("Seconds", ".2f"),
}


@dataclass(frozen=True)
class Metric:
    group: str
    name: str
    kind: Literal["yes or no", "share", "amount", "score"]
    style: str = ".1%"


Reader = Callable[[Result], float | None]


@cache
def metrics(track: Track) -> dict[Metric, Reader]:
    """A reader gives None for a case that the metric does not apply to."""
    found = dict(_validity(track, FIRST, "first")) | dict(_validity(track, REPAIRED, "repaired"))
    if track == "narrative":
        found |= {Metric(BY_STAGE, stage, "share"): partial(_stage, stage) for stage in _STAGES}
        found |= dict(_measures(GAME, "game")) | dict(_measures(DRAFT, "draft"))
    else:
        found |= {Metric(BY_TOOL, tool, "share"): partial(_tool, tool) for tool in _TOOLS}
    found |= {Metric(COST, name, "amount", style): partial(_cost, f) for f, (name, style) in _COSTS.items()}
    return found | {Metric(APART, "Refused", "yes or no"): _refused}


def headline(track: Track, results: list[Result]) -> Iterator[str]:
    """The validity figures, without their intervals."""
    for group in (FIRST, REPAIRED):
        parts = []
        for metric, read in metrics(track).items():
            values = [value for result in results if (value := read(result)) is not None]
            if metric.group == group and values:
                share = f"{fmean(values):.1%}" if metric.kind == "share" else f"{sum(values)}/{len(values)}"
                parts.append(f"{metric.name} {share}")
        if parts:
            yield f"{group}: {', '.join(parts)}"


def _validity(track: Track, group: str, attempt: str) -> Iterator[tuple[Metric, Reader]]:
    yield Metric(group, "JSON", "yes or no"), lambda result: getattr(result, attempt).json_valid
    yield Metric(group, "Schema", "yes or no"), lambda result: getattr(result, attempt).schema_valid
    if track == "direction":
        yield Metric(group, "Task-wise", "share"), lambda result: _task_wise(getattr(result, attempt))
    whole = "Strict" if track == "narrative" else "Sample-wise"
    yield Metric(group, whole, "yes or no"), lambda result: getattr(result, attempt).strict_valid


def _measures(group: str, field: str) -> Iterator[tuple[Metric, Reader]]:
    for name, codes in FAULTS.items():
        yield Metric(group, name, "amount", ".2f"), partial(_count, field, codes)
    if group == GAME:
        yield from ((Metric(group, part.title(), "amount", ".1f"), partial(_size, part)) for part in _SIZES)


def _task_wise(validity: Validity) -> float | None:
    total = sum(count for _, count in validity.tasks.values())
    return sum(passed for passed, _ in validity.tasks.values()) / total if total else None


def _tool(tool: str, result: Result) -> float | None:
    passed, count = result.first.tasks.get(tool, (0, 0))
    return passed / count if count else None


def _stage(stage: str, result: Result) -> float | None:
    replies = result.stages.get(stage)
    return fmean(bool(reply.strict_valid) for reply in replies) if replies else None


def _count(field: str, codes: tuple[str, ...], result: Result) -> float | None:
    measures = getattr(result, field)
    return sum(measures.findings.get(code, 0) for code in codes) if measures else None


def _size(part: str, result: Result) -> float | None:
    return getattr(result.game, part, None)


def _cost(field: str, result: Result) -> float | None:
    return getattr(result.cost, field) if result.scored else None


def _refused(result: Result) -> float | None:
    return None if result.outcome == "unanswered" else result.outcome == "refused"
