"""These tests run on SQLite, or on a real PostgreSQL with TEST_DATABASE=postgresql."""

import atexit
import os
import shutil
import tempfile
from unittest.mock import patch

import pytest
from support.browser import browser, open_page  # noqa: F401
from support.postgres import PASSWORD
from support.site import Site

from medgame import web

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"

# Test modules import models, so Django loads before any fixture can run.
_home = tempfile.mkdtemp(prefix="medgame-web-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
_url = f"postgresql://postgres:{PASSWORD}@127.0.0.1/postgres" if ON_POSTGRESQL else ""
with patch.dict(os.environ, MEDGAME_HOME=_home, MEDGAME_URL="", DATABASE_URL=_url):
    web.setup()

from django.conf import settings  # noqa: E402
from support.furniture import client_of, person  # noqa: E402

settings.SECRET_KEY = "only for tests"
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def pytest_runtest_setup(item):
    if ON_POSTGRESQL and item.get_closest_marker("one_database"):
        pytest.skip("It ran on SQLite")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    database = settings.DATABASES["default"]
    if ON_POSTGRESQL:
        database["PORT"] = request.getfixturevalue("postgres").port
    else:
        # On disk, so that threads meet the locks that they would on a server.
        database["TEST"]["NAME"] = f"{_home}/test.sqlite"


@pytest.fixture(scope="session")
def new_site(request, tmp_path_factory):
    """`with new_site() as site:` runs a real server with empty data."""

    def new(**options):
        url = request.getfixturevalue("postgres").new_database() if ON_POSTGRESQL else None
        return Site(tmp_path_factory.mktemp("site"), url, **options)

    return new


@pytest.fixture
def teacher(db):
    return person("teacher")


@pytest.fixture
def as_teacher(teacher):
    return client_of(teacher)
