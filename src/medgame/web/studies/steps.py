"""A participant's steps. Their place is the first step whose data is missing, so it cannot drift from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.db.models import Prefetch, QuerySet

from medgame.web.studies.design import Condition
from medgame.web.studies.models import Participant, Period


@dataclass(frozen=True)
class Step:
    kind: Literal["before", "read", "play", "rate", "after"]
    done: bool
    period: Period | None = None


def with_periods(participants: QuerySet[Participant]) -> QuerySet[Participant]:
    return participants.prefetch_related(
        Prefetch("periods", Period.objects.select_related("attempt", "case"))
    )


@dataclass(frozen=True)
class Progress:
    participant: Participant
    has_quiz: bool

    @cached_property
    def steps(self) -> list[Step]:
        steps = []
        for period in self.participant.periods.all():
            steps.append(
                Step("read" if period.condition == Condition.REPORT else "play", period.done, period)
            )
            steps.append(Step("rate", period.ratings is not None, period))
        if not self.has_quiz:
            return steps
        before, after = self.participant.before, self.participant.after
        return [Step("before", before is not None), *steps, Step("after", after is not None)]

    @cached_property
    def done(self) -> int:
        return next((place for place, step in enumerate(self.steps) if not step.done), len(self.steps))

    @property
    def current(self) -> Step | None:
        return self.steps[self.done] if self.done < len(self.steps) else None
