"""How each decision fared: its difficulty, its discrimination and the share choosing each option."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

from medgame.play.scoring import RANK
from medgame.reporting.estimate import Estimate
from medgame.reporting.statistics import correlation
from medgame.story.game import Game
from medgame.story.storyline import Decision, Option, Scene
from medgame.web.analytics.cohort import FEWEST, Cohort
from medgame.web.classroom.models import Answer


@dataclass(frozen=True)
class Item:
    """A decision, with one answer from each student who met it."""

    label: str
    scene: Scene
    decision: Decision
    rescue: bool
    answers: list[Answer]
    seconds: float | None
    discrimination: Estimate | None

    @property
    def n(self) -> int:
        return len(self.answers)

    @property
    def scored(self) -> bool:
        return self.decision.scored and not self.rescue

    @cached_property
    def difficulty(self) -> float | None:
        """The mean score, so higher is easier."""
        return fmean(answer.score for answer in self.answers) if self.answers else None

    @property
    def verdict(self) -> str:
        mean = round(self.difficulty or 0, 2)
        return "Hard" if mean < 0.4 else "Easy" if mean > 0.8 else "Medium"

    @property
    def options(self) -> list[Option]:
        return sorted(self.decision.options, key=lambda o: (RANK[o.grade], -self.takers[o.id]))

    @cached_property
    def takers(self) -> Counter[str]:
        return Counter(option for answer in self.answers for option in self.chosen(answer))

    def chosen(self, answer: Answer) -> list[str]:
        """As in the score, only the top of a ranking is a choice."""
        return list(answer.picks[:1] if self.decision.kind == "ranking" else answer.picks)

    def share(self, option: Option) -> float:
        return self.takers[option.id] / self.n

    def mean_place(self, option: Option) -> float:
        return fmean(answer.picks.index(option.id) + 1 for answer in self.answers)


def items_of(game: Game, cohort: Cohort) -> list[Item]:
    """In the story's order. A what-if's decision follows the one that leads to it, as 3a follows 3."""
    totals: dict[int, float] = defaultdict(float)
    for answers in cohort.answers.values():
        for answer in answers:
            totals[answer.attempt_id] += answer.score * answer.scored
    items = []
    for number, main in enumerate((scene for scene in game.storyline.main_scenes() if scene.options), 1):
        for place, scene in enumerate(inner for inner in main.with_detours() if inner.options):
            assert scene.decision
            answers, seconds = (
                cohort.answers.get(scene.decision.id, []),
                cohort.seconds.get(scene.decision.id),
            )
            items.append(
                Item(
                    label=f"{number}{chr(ord('a') + place - 1) if place else ''}",
                    scene=scene,
                    decision=scene.decision,
                    rescue=bool(place),
                    answers=answers,
                    seconds=median(seconds) if seconds else None,
                    discrimination=_discrimination(answers, totals),
                )
            )
    return items


def _discrimination(answers: list[Answer], totals: dict[int, float]) -> Estimate | None:
    """Against the rest of the game. A total that held this decision would flatter it."""
    if len(answers) < FEWEST or not answers[0].scored:
        return None
    return correlation([a.score for a in answers], [totals[a.attempt_id] - a.score for a in answers])
