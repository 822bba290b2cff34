import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from support.furniture import client_of, entry_of, person, published
from support.samples import sample
from support.studio import at, run_jobs, submitted, words

from medgame import load_game
from medgame.export.archive import zipped
from medgame.story.game import signed
from medgame.story.game_file import dump_game
from medgame.web.classroom.models import Assignment, Classroom
from medgame.web.library import rendering
from medgame.web.library.models import Entry, Revision, Status, Version
from medgame.web.library.revisions import save_revision


def titled(owner, title, **fields):
    game = sample()
    game.storyline.title = title
    entry = entry_of(owner, game)
    Entry.objects.filter(id=entry.id).update(**fields)
    return entry


def listed(client, **query):
    return sorted(entry.title for entry, _ in client.get(at("library:list"), query).context["rows"])


def upload(client, name, content):
    return client.post(at("library:upload"), {"file": SimpleUploadedFile(name, content)}, follow=True)


def test_an_empty_library_offers_the_examples_and_each_is_added_once(as_teacher):
    page = as_teacher.get(at("library:list"))
    assert (len(page.context["examples"]), "Make your first game" in words(page)) == (8, True)
    as_teacher.post(at("library:examples"), {"example": "hot-knee"})
    as_teacher.post(at("library:examples"))
    assert (Entry.objects.count(), as_teacher.get(at("library:list")).context["examples"]) == (8, [])
    assert as_teacher.post(at("library:examples"), {"example": "../hot-knee"}).status_code == 404


def test_search_and_filters(as_teacher, teacher):
    titled(teacher, "MÉNIÈRE’s spin", specialty="neurology", status=Status.PUBLISHED)
    titled(teacher, "100% tired", specialty="")
    titled(teacher, "Old spin", specialty="neurology", archived=True)
    titled(person("stranger"), "Their spin", specialty="neurology")
    assert listed(as_teacher, q="spin meniere's") == ["MÉNIÈRE’s spin"]
    assert listed(as_teacher, q="%") == listed(as_teacher, specialty="other") == ["100% tired"]
    assert listed(as_teacher, q="STEMI", status="draft") == ["100% tired"]
    assert listed(as_teacher, specialty="neurology") == listed(as_teacher, status="published")
    assert listed(as_teacher, status="archived") == ["Old spin"]
    assert listed(as_teacher, status="nonsense", page="x") == []


def test_sharing_and_filing(as_teacher, teacher):
    entry, colleague, student = titled(teacher, "Mine"), person("colleague"), person("student", "student")
    as_teacher.post(at("library:share", entry), {"colleagues": [colleague.id, student.id]})
    assert not entry.shared_with.exists()
    as_teacher.post(at("library:share", entry), {"colleagues": [colleague.id]})
    client_of(colleague).post(at("library:specialty", entry), {"specialty": "nephrology"})
    assert listed(client_of(colleague), specialty="nephrology") == ["Mine"]
    as_teacher.post(at("library:share", entry))
    assert listed(client_of(colleague)) == []


def test_an_assigned_game_can_be_archived_but_not_deleted(
    as_teacher, teacher, django_capture_on_commit_callbacks
):
    entry = titled(teacher, "Used")
    entry.folder.mkdir(parents=True)
    classroom = Classroom.objects.create(name="Year 3", owner=teacher)
    assignment = Assignment.objects.create(classroom=classroom, version=published(entry), title="Used")
    assert "Archive it instead" in words(as_teacher.post(at("library:delete", entry), follow=True))
    as_teacher.post(at("library:archive", entry))
    assert (listed(as_teacher), Assignment.objects.count(), entry.folder.exists()) == ([], 1, True)
    as_teacher.post(at("library:archive", entry), {"restore": ""})
    assert listed(as_teacher) == ["Used"]
    assignment.delete()
    with django_capture_on_commit_callbacks(execute=True):
        as_teacher.post(at("library:delete", entry))
    assert (Revision.objects.count(), entry.folder.exists()) == (0, False)


def test_queries_do_not_grow_with_5000_games(as_teacher, teacher):
    entry, colleague = titled(teacher, "First"), person("colleague")
    published(entry)
    submitted(teacher, sample().case)
    pages = [at("library:list"), f"{at('library:list')}?q=a&page=90", at("review:page", entry)]

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert all(as_teacher.get(page).status_code == 200 for page in pages)
        return len(captured)

    few = queries()
    owners = [teacher, colleague] * 2500
    more = Entry.objects.bulk_create(Entry(owner=owner, title="A", words="a", head=1) for owner in owners)
    teacher.shared_entries.add(*more[1::2])
    saves = Revision.objects.bulk_create(Revision(entry=it, number=1, author=teacher) for it in more[-500:])
    Version.objects.bulk_create(
        Version(entry=it.entry, number=1, revision=it, signer=teacher) for it in saves
    )
    assert queries() == few
    assert "4976 to 5000 of 5001" in words(as_teacher.get(at("library:list"), {"page": 200}))


def test_a_game_goes_out_to_the_command_line_and_comes_back(as_teacher, medgame, tmp_path):
    as_teacher.post(at("library:examples"), {"example": "hot-knee"})
    run_jobs()
    entry = Entry.objects.get()
    archive = as_teacher.get(at("library:download", entry, "folder"))
    assert archive["Content-Disposition"] == 'attachment; filename="not-another-step-draft.zip"'
    zipfile.ZipFile(io.BytesIO(archive.content)).extractall(tmp_path / "game")
    game = load_game(tmp_path / "game")
    assert len(game.assets) == len(game.plan.tasks) > 0
    assert "missing-file" not in medgame("check", tmp_path / "game").stdout
    medgame("export", tmp_path / "game", "-o", tmp_path / "scorm.zip")
    assert (
        as_teacher.get(at("library:download", entry, "scorm")).content
        == (tmp_path / "scorm.zip").read_bytes()
    )

    files = {asset.file: b"<svg onload='alert(1)'/>" for asset in game.assets.values()}
    files["game.json"] = dump_game(signed(game, "Dr Elsewhere", "2026-01-01T00:00:00Z"))
    assert "Draft: not signed off" in words(upload(as_teacher, "game.zip", zipped(files)))
    run_jobs()
    again = Entry.objects.exclude(id=entry.id).get()
    assert as_teacher.get(at("library:download", again, "folder")).content == archive.content


def test_a_refused_upload_leaves_nothing(as_teacher, settings, tmp_path):
    settings.SERVER_FOLDER = tmp_path
    stored = json.loads(dump_game(sample()))
    stored["chart"]["facts"][0]["figures"] = [{"file": "assets/a.png", "alt": "A trace"}]
    page = upload(
        as_teacher, "game.zip", zipped({"game.json": json.dumps(stored).encode(), "assets/a.png": b"x"})
    )
    assert "not a whole PNG" in words(page)
    assert (Entry.objects.count(), list(tmp_path.glob("games/*"))) == (0, [])


def test_assets_made_during_an_edit_do_not_undo_it(as_teacher, teacher, monkeypatch):
    as_teacher.post(at("library:examples"), {"example": "hot-knee"})
    entry, render = Entry.objects.get(), rendering._rendered

    def edited_meanwhile(rendered_entry, game, consent):
        if entry.head == 1:
            edited = game.model_copy(deep=True)
            edited.storyline.title = "Edited"
            save_revision(entry, 1, edited, teacher, "Renamed")
        return render(rendered_entry, game, consent)

    monkeypatch.setattr(rendering, "_rendered", edited_meanwhile)
    run_jobs()
    game = entry.latest().game
    assert (game.storyline.title, len(game.assets), entry.revisions.count()) == (
        "Edited",
        len(game.plan.tasks),
        2,
    )


@pytest.mark.parametrize(
    ("asked", "status", "content", "span"),
    [
        ("", 200, b"0123456789", None),
        ("bytes=2-4", 206, b"234", "bytes 2-4/10"),
        ("bytes=7-", 206, b"789", "bytes 7-9/10"),
        ("bytes=-2", 206, b"89", "bytes 8-9/10"),
        ("bytes=8-99", 206, b"89", "bytes 8-9/10"),
        ("bytes=10-", 416, b"", "bytes */10"),
        ("bytes=0-1,4-5", 200, b"0123456789", None),
    ],
)
def test_an_asset_is_sandboxed_and_served_in_ranges(as_teacher, teacher, asked, status, content, span):
    entry = titled(teacher, "Spoken")
    (entry.folder / "assets").mkdir(parents=True)
    for name in ("voice.mp3", "index.html"):
        (entry.folder / "assets" / name).write_bytes(b"0123456789")
    response = as_teacher.get(at("library:asset", entry, "voice.mp3"), headers={"Range": asked})
    assert (response.status_code, response.content, response.get("Content-Range")) == (status, content, span)
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("audio/mpeg", "nosniff")
    assert response["Content-Security-Policy"].startswith("sandbox;")
    assert as_teacher.get(at("library:asset", entry, "index.html")).status_code == 404
