"""The studio and the classroom, on Django. Private."""

import os


def setup() -> None:
    """Load Django. Nothing else in this folder can be imported before."""
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "medgame.web.settings"
    django.setup()
