"""A teacher sees only their own games, and those shared with them."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from medgame.web.accounts.models import User
from medgame.web.library.models import Entry


def entries_of(user: User) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(owner=user) | Q(id__in=user.shared_entries.values("id")))


def entry_for(user: User, id: UUID) -> Entry:
    return get_object_or_404(entries_of(user), id=id)
