from medgame.web.accounts import links
from medgame.web.accounts.models import Link

OPEN_TO = {
    "accounts:sign-in": "anyone",
    "accounts:link": "anyone",
    "accounts:sign-out": "teachers students",
    "accounts:account": "teachers students",
    "accounts:token": "owner",
    "accounts:teachers": "teachers",
    "accounts:withdraw": "owner",
}


def furnish(world):
    token = links.invitation(world.owner, "A colleague").split("/")[-2]
    invitation = Link.objects.get(sender=world.owner, account=None)
    return {"token": token, "invitation": invitation.id, "user": world.owner.id}
