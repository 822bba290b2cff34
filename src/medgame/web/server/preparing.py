"""What must be so before the server listens."""

import secrets
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from medgame import web
from medgame.errors import MedGameError
from medgame.home import home
from medgame.story.game_file import replace_file


def load_existing() -> None:
    """For a command that would be a mistake on a new server."""
    if not _key_file().exists():
        raise MedGameError(f"No server has run in {home('server')}. Set MEDGAME_HOME as for medgame serve.")
    prepare()


def prepare() -> None:
    """Make the secret key, load Django, and create or upgrade the database."""
    if not _key_file().exists():
        replace_file(_key_file(), secrets.token_urlsafe(50).encode())
    web.setup()
    try:
        _refuse_newer_database()
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise MedGameError(f"The database cannot be used: {error}") from None


def _key_file() -> Path:
    return home("server") / "secret-key"


def _refuse_newer_database() -> None:
    loader = MigrationLoader(connection)
    applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
    if applied - set(loader.disk_migrations):
        raise MedGameError("The database was last used by a newer MedGame. Upgrade this one.")
