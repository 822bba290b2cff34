"""Signing off: who approved which content, and when. The version that it makes never changes."""

from django.db import transaction
from django.utils import timezone

from medgame.editing import Change, Names, difference
from medgame.errors import MedGameError
from medgame.story.game import Game, content_digest, signed
from medgame.web.accounts.models import User
from medgame.web.library.models import ASSETS, UNFINISHED, Entry, Revision, Status, Version
from medgame.web.library.text import storable
from medgame.web.review.clock import seconds_spent
from medgame.web.review.findings import Item, items_of


class NotSigned(MedGameError):  # noqa: N818
    """Nothing has changed."""


class Outdated(NotSigned):
    def __init__(self) -> None:
        super().__init__("The game was edited after you opened the review, so nothing was signed.")


def sign_off(entry: Entry, signer: User, seen: str) -> Version:
    """`seen` is the digest of the content that was on the signer's page."""
    # Asked first: a job that ends after this has changed the revision before it is read.
    busy = entry.jobs.filter(kind=ASSETS, state__in=UNFINISHED).exists()
    revision = entry.latest()
    game, items = revision.game, items_of(entry, revision.game)
    if content_digest(game) != seen:
        raise Outdated
    if busy:
        raise NotSigned("Its pictures or sound are still being made. Sign off when they are ready.")
    if errors := blocking(items):
        raise NotSigned(f"It cannot be signed off with {errors} open error{'s' * (errors > 1)}.")
    # A doubt that was closed would otherwise follow the game into `medgame check` for good.
    still_open = [item.finding for item in items if item.stored and not item.dismissal]
    approved = signed(game.model_copy(update={"findings": still_open}), signer.name, timezone.now())
    edits = len(edits_since_approval(entry, game))
    with transaction.atomic():
        locked = Entry.objects.select_for_update().get(id=entry.id)
        if locked.head != revision.number:
            raise Outdated
        if entry.versions.filter(revision=revision).exists():
            raise NotSigned("It has been signed off already.")
        version = entry.versions.create(
            number=entry.versions.count() + 1,
            revision=revision,
            signer=signer,
            content=approved.model_dump_json(),
            digest=seen,
            edits=edits,
            review_seconds=seconds_spent(entry),
            dismissed=_record(game, items),
        )
        entry.clocks.all().delete()
        locked.status = Status.PUBLISHED
        locked.save(update_fields=["status", "updated"])
    return version


def blocking(items: list[Item]) -> int:
    return sum(item.finding.severity == "error" and not item.dismissal for item in items)


def edits_since_approval(entry: Entry, game: Game) -> list[Change]:
    earlier = entry.versions.order_by("number").last() or entry.revisions.get(number=1)
    return difference(earlier.game, game)


def last_edit_by_another(entry: Entry, reviewer: User, last: Version | None) -> Revision | None:
    """Any reload of the review brings a colleague's edits into it, perhaps in a part already read."""
    edits = entry.revisions.filter(number__gt=1).exclude(author=reviewer)
    if last:
        edits = edits.filter(id__gt=last.revision_id)
    return edits.select_related("author").defer("content").order_by("number").last()


def _record(game: Game, items: list[Item]) -> list[dict[str, str]]:
    names = Names(game)
    return [
        {
            "severity": item.finding.severity,
            "place": storable(names.place(item.finding.path)),
            "message": storable(names.plain(item.finding.message)),
            "reason": item.dismissal.reason,
            "by": item.dismissal.author.name,
        }
        for item in items
        if item.dismissal
    ]
