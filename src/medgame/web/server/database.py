"""SQLite in the server's folder, or the PostgreSQL that `DATABASE_URL` names."""

from pathlib import Path
from typing import Any

import dj_database_url

from medgame.errors import MedGameError


def database_settings(url: str | None, folder: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "medgame.sqlite",
            "CONN_MAX_AGE": None,
            # A transaction that began by reading could not wait for its turn to write.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            },
        }
    refusal = MedGameError(
        "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME. Unset it to use SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise refusal
    try:
        return dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise refusal from None
