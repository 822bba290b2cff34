"""Limits on guessing, kept in the database so that they hold across processes and restarts."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_network

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from medgame.web.accounts.models import Strike

MINUTES = 15
TOO_MANY = f"There have been too many tries. Wait {MINUTES} minutes, then try again."


@dataclass
class Guess:
    """It counts from before it is checked, so that many at once gain nothing."""

    allowed: bool
    _strikes: list[int]

    def forgive(self) -> None:
        """It was right, and so does not count."""
        Strike.objects.filter(id__in=self._strikes).delete()


def guess(limits: dict[str, int]) -> Guess:
    """Count one guess against each key, given the most that each allows in `MINUTES`."""
    now = timezone.now()
    Strike.objects.filter(expires__lte=now).delete()
    # A key may hold a password that was typed as a name.
    most = {salted_hmac("strike", key, algorithm="sha256").hexdigest(): n for key, n in limits.items()}
    strikes = Strike.objects.bulk_create(
        Strike(key=key, expires=now + timedelta(minutes=MINUTES)) for key in most
    )
    allowed = all(Strike.objects.filter(key=key).count() <= n for key, n in most.items())
    made = Guess(allowed, [strike.id for strike in strikes])
    if not allowed:
        made.forgive()
    return made


def address_of(request: HttpRequest) -> str:
    """One subscriber has a whole /64 of IPv6."""
    address: str = request.META["REMOTE_ADDR"]
    return str(ip_network((address, 64), strict=False)) if ":" in address and "." not in address else address
