"""An assignment's analytics."""

from dataclasses import dataclass
from statistics import median

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from medgame.play.strings import say
from medgame.web.access import UserRequest, teacher
from medgame.web.accounts.models import User
from medgame.web.analytics import drawing
from medgame.web.analytics.cohort import FEWEST, SMALL, cohort_of
from medgame.web.analytics.enquiries import unanswered
from medgame.web.analytics.items import Item, items_of
from medgame.web.analytics.mistakes import confident_mistakes, harmful_choices
from medgame.web.analytics.suspects import doubts
from medgame.web.classroom.access import assignment_for
from medgame.web.classroom.models import Assignment
from medgame.web.library.access import entries_of
from medgame.web.library.models import Version


@dataclass(frozen=True)
class _Card:
    item: Item
    topic: str
    doubts: list[str]
    editor: str | None
    options: str


@teacher
@require_safe
def analytics(request: UserRequest, assignment: int) -> HttpResponse:
    found = assignment_for(request.user, assignment)
    played = Q(id=found.version_id) | Q(id__in=found.attempts.values("version"))
    versions = list(Version.objects.filter(played).defer("content").order_by("number"))
    version = _chosen(found, versions, request.GET.get("version"))
    cohort = cohort_of(found, version)
    items, links = items_of(version.game, cohort), _editor_links(request.user, version)
    cards = [
        _Card(
            item,
            say(f"topic.{item.decision.topic}"),
            doubts(item),
            links.get(item.scene.id),
            drawing.options(item),
        )
        for item in items
        if item.n
    ]
    requests = [(each, links.get(each.item.scene.id)) for each in unanswered(found, version, items)]
    context = {
        "assignment": found,
        "classroom": found.classroom,
        "versions": versions,
        "version": version,
        "cohort": cohort,
        "n": len(cohort.attempts),
        "students": cohort.standing.total(),
        "fewest": FEWEST,
        "small": SMALL,
        "completion": drawing.completion(cohort),
        "cards": cards,
        "suspects": [card for card in cards if card.doubts],
        "confident": drawing.mistakes("Certain, and wrong", confident_mistakes(items), "poor", cohort),
        "harmful": drawing.mistakes("Harmful choices", harmful_choices(items), "harmful", cohort),
        "misunderstood": [(each, link) for each, link in requests if not each.understood],
        "unrecorded": [(each, link) for each, link in requests if each.understood],
    }
    if cohort.attempts:
        context |= {
            "scores": drawing.scores(cohort),
            "times": drawing.times(cohort),
            "median_score": median(attempt.percent for attempt in cohort.attempts),
            "median_minutes": median(attempt.seconds for attempt in cohort.attempts) / 60,
        }
    return render(request, "analytics/assignment.html", context)


def _chosen(assignment: Assignment, versions: list[Version], number: str | None) -> Version:
    """Unless one is asked for, the latest that anyone has finished."""
    if number is None:
        finished = set(assignment.attempts.exclude(finished_at=None).values_list("version", flat=True))
        return max(versions, key=lambda version: (version.id in finished, version.number))
    for version in versions:
        if str(version.number) == number:
            return version
    raise Http404


def _editor_links(user: User, version: Version) -> dict[str, str]:
    """A co-teacher may not have the game, and a scene may have been deleted since."""
    entry = entries_of(user).filter(id=version.entry_id).first()
    scenes = entry.latest().game.storyline.all_scenes() if entry else []
    return {scene.id: reverse("editor:scene", args=[version.entry_id, scene.id]) for scene in scenes}
