"""A study's data as a zip of CSV files, with no name, account, date or order of enrolment."""

import io
import tomllib
import zipfile
from collections.abc import Iterable, Iterator
from importlib.resources import files

from medgame.reporting.spreadsheet import Cell, csv_bytes
from medgame.web.studies.design import RATINGS, Condition, Order
from medgame.web.studies.flow import flow, step_names
from medgame.web.studies.models import State, Status, Study
from medgame.web.studies.records import Record, records_of

FORMAT = 1
Row = list[Cell]


def export(study: Study) -> bytes:
    codebook = tomllib.loads((files(__package__) / "codebook.toml").read_text("utf-8"))
    meanings = [[name, *column] for name, columns in codebook.items() for column in columns.items()]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("codebook.csv", csv_bytes([["file", "column", "meaning"], *meanings]))
        for name, rows in _tables(study).items():
            archive.writestr(name, csv_bytes([list(codebook[name]), *rows]))
    return packed.getvalue()


def _tables(study: Study) -> dict[str, Iterable[Row]]:
    records = records_of(study)
    seed = study.seed if study.state == State.CLOSED else None
    declined = study.participants.filter(status=Status.DECLINED).count()
    games = [(case, case.version.game) for case in study.cases.select_related("version")]
    return {
        "study.csv": [[FORMAT, study.title, study.design, study.state, seed, declined, study.consent]],
        "arms.csv": [
            [_arm(arm.order), arm.allocated, arm.withdrawn, arm.unfinished, arm.finished]
            for arm in flow(study, records, len(step_names(study)))
        ],
        "cases.csv": [
            [case.number, game.storyline.title, game.chart.diagnosis.name, case.version.number]
            for case, game in games
        ],
        "participants.csv": map(_participant, records),
        "ratings.csv": (row for record in records for row in _ratings(record)),
        "questions.csv": [
            [number, question.prompt, place, text]
            for number, question in enumerate(study.questions.all(), 1)
            for place, text in enumerate(question.options, 1)
        ],
        "answers.csv": (row for record in records for row in _answers(record)),
    }


def _arm(order: Order) -> str:
    return "-".join(order)


def _participant(record: Record) -> Row:
    scores = [record.before, record.after, *(record.student_mean(condition) for condition in Condition)]
    return [record.participant.pseudonym, _arm(record.arm), record.done, record.current is None, *scores]


def _ratings(record: Record) -> Iterator[Row]:
    for period in record.participant.periods.all():
        if period.ratings:
            yield [
                record.participant.pseudonym,
                period.number,
                period.case.number,
                period.condition,
                *(period.ratings[rating.key] for rating in RATINGS),
                period.mean_rating,
                period in record.counted,
                None if period.minutes is None else round(period.minutes),
                period.attempt.percent if period.attempt else None,
            ]


def _answers(record: Record) -> Iterator[Row]:
    participant = record.participant
    for quiz, answers in (("before", participant.before), ("after", participant.after)):
        for number, place in enumerate(answers or [], 1):
            yield [participant.pseudonym, quiz, number, None if place is None else place + 1, place == 0]
