"""The time that review takes. A page beats while its reader is active, and the server does the counting."""

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from medgame.web.accounts.models import User
from medgame.web.library.models import Entry, Status
from medgame.web.review.models import Clock

# Pages beat every 10 seconds. After a longer silence the reviewer was away, and none of it counts.
LONGEST_GAP_SECONDS = 25


@transaction.atomic
def beat(entry: Entry, reviewer: User) -> None:
    """Two tabs share one clock, so they do not count twice. Reading a signed-off game is not review."""
    if entry.status != Status.DRAFT:
        return
    now = timezone.now()
    clocks = Clock.objects.select_for_update()
    clock, _ = clocks.get_or_create(entry=entry, reviewer=reviewer, defaults={"last_beat": now})
    gap = (now - clock.last_beat).total_seconds()
    clock.seconds += gap if 0 < gap <= LONGEST_GAP_SECONDS else 0
    clock.last_beat = now
    clock.save()


def seconds_spent(entry: Entry) -> int:
    return round(entry.clocks.aggregate(total=Sum("seconds"))["total"] or 0)
