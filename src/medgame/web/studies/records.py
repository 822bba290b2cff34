"""A study's data, read once for both the report and the export."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from medgame.web.studies.design import Condition, Order
from medgame.web.studies.models import Period, Status, Study
from medgame.web.studies.steps import Progress, with_periods


@dataclass(frozen=True)
class Record(Progress):
    """One participant."""

    arm: Order

    @cached_property
    def counted(self) -> list[Period]:
        """The periods of each case that they rated in all their conditions, so that like meets like."""
        rated = [period for period in self.participant.periods.all() if period.ratings]
        ratings = Counter(period.case_id for period in rated)
        return [period for period in rated if ratings[period.case_id] == len(self.arm)]

    def periods_in(self, condition: Condition) -> list[Period]:
        return [period for period in self.counted if period.condition == condition]

    def student_mean(self, condition: Condition, rating: str | None = None) -> float | None:
        """Over their cases: of all five ratings or, as it was answered, of one."""
        periods = self.periods_in(condition)
        values = [p.ratings[rating] if rating else p.mean_rating for p in periods if p.ratings]
        return fmean(values) if values else None

    @property
    def before(self) -> float | None:
        return _percent(self.participant.before)

    @property
    def after(self) -> float | None:
        return _percent(self.participant.after)

    @property
    def gain(self) -> float | None:
        return None if self.before is None or self.after is None else self.after - self.before


def _percent(answers: list[int | None] | None) -> float | None:
    return 100 * answers.count(0) / len(answers) if answers else None


def records_of(study: Study) -> list[Record]:
    """In the order of their pseudonyms, which says nothing of who enrolled when."""
    has_quiz = study.questions.exists()
    # Anyone who enrolled after the study was read waits for the next report, so that its counts agree.
    enrolled = with_periods(study.participants.filter(status=Status.ENROLLED, number__lt=study.enrolled))
    ordered = sorted(enrolled, key=lambda participant: participant.pseudonym)
    return [Record(each, has_quiz, study.arm(each.number or 0)) for each in ordered]
