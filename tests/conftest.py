import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import settings
from support.postgres import postgres  # noqa: F401

PREFIXES = ("MEDGAME_", "DATABASE_URL", "OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "OLLAMA_")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Files of few tests hold the long journeys. They go first, so that no core waits for one at the end."""
    sizes = Counter(item.path for item in items)
    items.sort(key=lambda item: (sizes[item.path], item.path))


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory):
    """No test sees the developer's keys, provider addresses, model, database or cache."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(PREFIXES):
                patch.delenv(name)
        patch.setenv("MEDGAME_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def medgame():
    """Run the command line as a user would, and fail on any traceback."""

    def run(*arguments, input=None, env=None, cwd=None):
        result = subprocess.run(
            [sys.executable, "-m", "medgame", *map(str, arguments)],
            input=input,
            env=os.environ | {"COLUMNS": "200"} | (env or {}),
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
