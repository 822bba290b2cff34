"""What the report's page shows."""

from collections import Counter
from functools import partial
from statistics import median
from typing import Any

from medgame.reporting import charts
from medgame.reporting.estimate import Estimate
from medgame.web.studies import analysis
from medgame.web.studies.design import RATINGS, SCALE, Condition
from medgame.web.studies.flow import flow, step_names
from medgame.web.studies.models import Status, Study
from medgame.web.studies.records import Record, records_of

SMALL_SAMPLE = 20
_SITTINGS: list[tuple[str, charts.Tone]] = [("before", "muted"), ("after", "plain")]


def report_of(study: Study) -> dict[str, Any]:
    records, steps = records_of(study), step_names(study)
    arms = flow(study, records, len(steps))
    answered = Counter(study.participants.values_list("status", flat=True))
    stops = [(name, [arm.stopped[place] for arm in arms]) for place, name in enumerate(steps)]
    ratings = _ratings(study, records)
    quiz = _quiz(study, records) if study.questions.exists() else None
    on_learning = quiz is not None and not study.crossover
    primary = (
        quiz["between"][analysis.OVER_REPORT]
        if quiz and on_learning
        else ratings["between"][analysis.OVER_TEXT]
    )
    return {
        "arms": arms,
        "finished": sum(arm.finished for arm in arms),
        "declined": answered[Status.DECLINED],
        "silent": study.classroom.members.count() - answered.total(),
        "stops": [(name, counts) for name, counts in stops if any(counts)],
        "ratings": ratings,
        "quiz": quiz,
        "primary": primary,
        "on_learning": on_learning,
        "small": min(primary.sizes) < SMALL_SAMPLE,
    }


def _ratings(study: Study, records: list[Record]) -> dict[str, Any]:
    means = analysis.means(records, Record.student_mean)
    minutes = [analysis.known(p.minutes for r in records for p in r.periods_in(each)) for each in Condition]
    return {
        "any": any(means.values()),
        "chart": charts.points("Student means", _points(means), span=(SCALE[0], SCALE[-1])),
        "between": analysis.comparisons(records, Record.student_mean, paired=study.crossover),
        "each": [
            (rating, analysis.means(records, partial(Record.student_mean, rating=rating.key)).values())
            for rating in RATINGS
        ],
        "minutes": [median(times) if times else None for times in minutes],
    }


def _quiz(study: Study, records: list[Record]) -> dict[str, Any]:
    both = [record for record in records if record.gain is not None]
    groups = {"All students": both}
    if not study.crossover:
        groups = {each.label: [record for record in both if record.arm == (each,)] for each in Condition}
    gains = [analysis.after_and_before(name, group) for name, group in groups.items()]
    rows = [charts.Point(f"{gain.name} (n={gain.sizes[0]})", gain.difference) for gain in gains]
    scores = [
        charts.Bar(f"{name}, {when}", sum(getattr(r, when) for r in group) / len(group) / 100, tone=tone)
        for name, group in groups.items()
        for when, tone in _SITTINGS
        if group
    ]
    return {
        "any": bool(both),
        "scores": charts.bars("Mean quiz scores", scores),
        "chart": charts.points("Gain in the quiz, in percentage points", rows, reference=0, style="+.1f"),
        "gains": gains,
        "between": {} if study.crossover else analysis.comparisons(both, analysis.quiz_gain, paired=False),
    }


def _points(means: dict[Condition, Estimate | None]) -> list[charts.Point]:
    return [charts.Point(f"{each.label} (n={mean.n if mean else 0})", mean) for each, mean in means.items()]
