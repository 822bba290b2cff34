"""People and games for a database. Django must be loaded."""

import shutil

from django.test import Client

from medgame.examples import example_folders
from medgame.story.game_file import load_game
from medgame.web.accounts.models import User
from medgame.web.library.models import Version
from medgame.web.library.revisions import add_entry
from support.site import PASSWORD


def person(username, role="teacher", *, with_password=False):
    user = User(username=username, name=f"Test {username.title()}", role=role)
    user.set_password(PASSWORD if with_password else None)
    user.save()
    return user


def client_of(user, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


def entry_of(owner, game=None, folder=None):
    """The hot-knee example, unless another game is given. `folder` holds its assets, if it has any."""
    entry = add_entry(game or load_game(example_folders()["hot-knee"]), owner, "Added")
    if folder:
        shutil.copytree(folder / "assets", entry.folder / "assets")
    return entry


def published(entry):
    revision = entry.latest()
    number = entry.versions.count() + 1
    return Version.objects.create(
        entry=entry, number=number, revision=revision, signer=entry.owner, content=revision.content
    )
