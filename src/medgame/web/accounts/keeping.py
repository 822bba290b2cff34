"""What only the person who runs the server may do to an account."""

from django.db import transaction
from django.db.models import Q

from medgame.errors import MedGameError
from medgame.web.accounts import links
from medgame.web.accounts.models import Link, User


@transaction.atomic
def close_account(username: str) -> str:
    user = _named(username)
    user.is_active = False
    # Changing the password ends every session, also after the account is reopened.
    user.set_unusable_password()
    user.save()
    Link.objects.filter(Q(account=user) | Q(sender=user)).delete()
    return f"The account of {user.name} is closed."


def reopen_account(username: str) -> str:
    """Return the path of a link that sets its password."""
    user = _named(username)
    user.is_active = True
    user.save(update_fields=["is_active"])
    return links.password_reset(user, None)


def _named(username: str) -> User:
    try:
        return User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise MedGameError(f"No account has the username {username!r}.") from None
