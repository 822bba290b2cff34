"""One-time links. Only a digest is stored, so a copy of the database opens none."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from medgame.web.accounts.models import Link, User

INVITATION_DAYS = 7
RESET_DAYS = 2


def invitation(sender: User | None, note: str = "") -> str:
    """Return the path of a link that creates a teacher. The server itself has one at a time."""
    if sender is None:
        Link.objects.filter(sender=None, account=None).delete()
    return _issue(Link(sender=sender, note=note), INVITATION_DAYS)


def password_reset(account: User, sender: User | None) -> str:
    """Return the path of a link that sets a new password. Earlier ones stop working."""
    Link.objects.filter(account=account).delete()
    return _issue(Link(account=account, sender=sender), RESET_DAYS)


def unexpired() -> QuerySet[Link]:
    return Link.objects.filter(Q(sender=None) | Q(sender__is_active=True), expires__gt=timezone.now())


def find(token: str) -> Link | None:
    return unexpired().filter(digest=_digest(token)).first()


def _issue(link: Link, days: int) -> str:
    token = secrets.token_urlsafe(24)
    link.digest, link.expires = _digest(token), timezone.now() + timedelta(days=days)
    link.save()
    return reverse("accounts:link", args=[token])


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
