"""The topics on which a student loses marks."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from medgame.play.strings import say
from medgame.web.classroom.models import Answer, Attempt

GOOD_ENOUGH = 80


@dataclass(frozen=True)
class Topic:
    name: str
    percent: int
    decisions: int
    worst: Attempt


def topics_to_practise(finished: list[Attempt]) -> list[Topic]:
    """Weakest first. Only the first finished attempt at a game counts, since it shows the answers."""
    firsts = {each.version.entry_id: each for each in sorted(finished, key=lambda a: a.id, reverse=True)}
    attempts = {attempt.id: attempt for attempt in firsts.values()}
    by_topic: dict[str, list[Answer]] = defaultdict(list)
    for answer in Answer.objects.filter(attempt__in=list(attempts), scored=True).order_by("-id"):
        by_topic[answer.topic].append(answer)
    topics = [
        Topic(
            name=say(f"topic.{topic}"),
            percent=round(100 * fmean(answer.score for answer in answers)),
            decisions=len(answers),
            worst=attempts[min(answers, key=lambda answer: answer.score).attempt_id],
        )
        for topic, answers in by_topic.items()
    ]
    return sorted((topic for topic in topics if topic.percent < GOOD_ENOUGH), key=lambda topic: topic.percent)
