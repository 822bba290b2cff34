"""Print the SQL of a small fictional server with a row in every table, to keep in tests/samples/."""

import os
import sys
import tempfile
from pathlib import Path

from medgame.web.server.preparing import prepare

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))


def furnish():
    from django.apps import apps
    from support.classes import Sitter, assign, start
    from support.furniture import entry_of, person
    from support.samples import sample
    from support.studio import submitted
    from support.studying import Subject, study_of

    from medgame.story.finding import warning
    from medgame.story.game import content_digest
    from medgame.web.accounts import limits, links
    from medgame.web.library import work
    from medgame.web.library.revisions import save_revision
    from medgame.web.review import clock, findings, signing

    teacher = person("teacher", with_password=True)
    finished, midway = (person(name, "student", with_password=True) for name in ("finished", "midway"))
    game = sample()
    game.findings = [warning("uncertain-diagnosis", "chart/diagnosis", "Check the diagnosis.")]
    entry = entry_of(teacher, game)
    entry.shared_with.add(person("colleague"))
    entry.dismissals.create(key=findings.items_of(entry, game)[0].key, reason="It is right.", author=teacher)
    game.storyline.title = "A Second Title"
    save_revision(entry, 1, game, teacher, "Changed the title")
    version = signing.sign_off(entry, teacher, content_digest(game))
    entry.notes.create(revision=entry.latest(), scene="s1", author=teacher, text="Shorter, please.")
    clock.beat(entry, teacher)
    work.remake_assets(entry)
    submitted(teacher, game.case)
    links.invitation(teacher, "A new colleague")
    limits.guess({"a guess": 1})

    study = study_of(teacher, [finished, midway], design="parallel")
    assignment = assign(study.classroom, version, attempt_limit=1)
    assignment.extensions.create(member=midway.memberships.get(), extra_attempts=1)
    Sitter(start(finished, assignment)).play_out()
    sitter = Sitter(start(midway, assignment))
    sitter.read_on()
    sitter.answer()
    subject = Subject(study, finished).consent()
    subject.quiz("A treadmill test", "Troponin")
    subject.meet()
    subject.rate(4, 4, 5, 5, 2)
    subject.quiz("An electrocardiogram", "Troponin")

    ours = [model for model in apps.get_models(True) if model.__module__.startswith("medgame")]
    assert not (empty := [model for model in ours if not model.objects.exists()]), empty


with tempfile.TemporaryDirectory() as home:
    os.environ |= {"MEDGAME_HOME": home, "DATABASE_URL": ""}
    prepare()

    from django.contrib.sessions.models import Session
    from django.db import connection
    from django.test.utils import setup_test_environment

    setup_test_environment()
    furnish()
    Session.objects.all().delete()
    print(*connection.connection.iterdump(), sep="\n")
    connection.close()
