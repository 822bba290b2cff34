"""The offline designer: an extractive draft of a game, made by rule with no model. Private."""

from typing import get_args

from medgame.clinical.catalogue import enquiries
from medgame.designer.draft import Brief, Draft
from medgame.designer.offline.answers import Answers
from medgame.designer.offline.arrival import write_arrival
from medgame.designer.offline.chart import extract_chart
from medgame.designer.offline.course import BEDSIDE, RESULTS, STORY, split_course
from medgame.designer.offline.debrief import content_note, debrief, title
from medgame.designer.offline.ending import write_diagnosis, write_ending
from medgame.designer.offline.families import kin
from medgame.designer.offline.lookalikes import sort_of
from medgame.designer.offline.names import labels
from medgame.designer.offline.suspects import nearest_condition
from medgame.designer.offline.suspects import problems as problems_in
from medgame.designer.offline.work_up import write_work_up
from medgame.designer.offline.writer import Writer
from medgame.errors import CaseError
from medgame.story.case import Case
from medgame.story.chart import Diagnosis
from medgame.story.finding import Finding, note, warning
from medgame.story.storyline import EnquiryTopic, Storyline

_MOST_PROBLEMS = 2


def design(case: Case, brief: Brief) -> Draft:
    """The same case and brief always give the same draft."""
    if not brief.in_english:
        raise CaseError(
            f'The offline designer writes only in English, not "{brief.language}". Name a model with --model.'
        )
    chart, findings = extract_chart(case, brief.diagnosis)
    course = split_course(chart)
    writer = Writer(case, chart, course, brief.level)
    arrival = [
        fact for fact in course.before if fact.phase == 0 and fact.kind not in RESULTS
    ] or course.before[:1]
    problems = problems_in([fact for fact in arrival if fact.kind in STORY + BEDSIDE], chart)[:_MOST_PROBLEMS]
    chief = problems[0] if problems else None
    name, themes = title(writer, chief), content_note(writer)
    answers = Answers(chart, writer.whole)
    write_arrival(writer, arrival, problems, answers)
    write_work_up(writer, [fact for fact in course.before if fact not in arrival], problems, answers)
    write_ending(writer, write_diagnosis(writer, problems))
    storyline = Storyline(
        title=name,
        language=brief.language,
        level=brief.level,
        content_note=themes,
        acts=writer.acts,
        debrief=debrief(writer, chief, brief.objectives),
        catalogue=[entry for topic in get_args(EnquiryTopic) for entry in enquiries(topic)],
    )
    if any(finding.code == "uncertain-diagnosis" for finding in findings):
        storyline.debrief.summary += f" {writer.say('debrief.uncertain')}"
    return Draft(chart, storyline, findings + _notes(brief, chart.diagnosis, storyline))


def _notes(brief: Brief, diagnosis: Diagnosis, storyline: Storyline) -> list[Finding]:
    notes = []
    if brief.objectives:
        message = (
            "The debrief lists your objectives, but the offline designer cannot shape its questions to them."
        )
        notes.append(note("objectives-listed-only", "storyline", message))
    if not (
        nearest_condition(diagnosis)
        or kin(diagnosis.name, sort_of(diagnosis), labels(diagnosis.name, "organs"), frozenset())
    ):
        message = f'The knowledge files know nothing like "{diagnosis.name}", so check its wrong answers.'
        notes.append(warning("unknown-condition", "chart/diagnosis", message))
    for scene in storyline.main_scenes():
        if scene.is_commitment and scene.decision and not scene.decision.scored:
            message = (
                "Too little evidence precedes the diagnosis, so that question is an unscored prediction."
            )
            notes.append(note("unscored-diagnosis", f"scenes/{scene.id}", message))
    return notes
