"""What a released server stored opens whole in this one. `scripts/sample_server.py` made the samples."""

import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from support.site import Site, Visitor

from medgame.story.game import Game, standing_sign_off

SAMPLES = sorted((Path(__file__).parents[2] / "samples").glob("format-*/server.sql"))


def restore(sample, home, also=""):
    (home / "server").mkdir()
    with closing(sqlite3.connect(home / "server/medgame.sqlite")) as database:
        database.executescript(sample.read_text("utf-8") + also)


@pytest.mark.one_database
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.parent.name)
def test_a_stored_server_opens(sample, tmp_path):
    restore(sample, tmp_path)
    with Site(tmp_path) as site:
        teacher, student = Visitor(site.url), Visitor(site.url)
        library = teacher.sign_in("teacher").text
        game = re.search(r'(/games/[\w-]+/)"[^>]*>A Second Title', library)[1]
        assert "It is right." in teacher.get(game).text
        assert "Changed the title" in teacher.get(f"{game}edit/history/").text
        assert "Shorter, please." in teacher.get(f"{game}edit/scenes/s1/").text
        signed = Game.model_validate_json(teacher.get(f"{game}download/json/?version=1").content)
        assert standing_sign_off(signed).name == "Test Teacher"
        assert re.search(r"Test Finished,.*\b100\b", teacher.get("/classes/1/gradebook.csv").text)
        assert teacher.get("/assignments/1/analytics/").status_code == 200
        study = zipfile.ZipFile(io.BytesIO(teacher.get("/studies/1/data.zip").content))
        assert any(b",4,4,5,5,2" in study.read(name) for name in study.namelist())

        student.sign_in("midway")
        step = student.get("/attempts/2/session/").json()["view"]["step"]
        move = json.dumps({"step": step, "action": {"type": "next"}})
        assert student.submit("/attempts/2/session/", content=move).json()["view"]["step"] == step + 1 > 2


@pytest.mark.one_database
def test_a_newer_database_is_refused(medgame, tmp_path):
    restore(SAMPLES[-1], tmp_path, "INSERT INTO django_migrations VALUES (NULL, 'library', '9999_later', 0);")
    result = medgame("serve", "--port", "0", env={"MEDGAME_HOME": str(tmp_path)})
    assert "last used by a newer MedGame" in result.stderr
