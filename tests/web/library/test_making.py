import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from support.documents import PARAGRAPHS, TEXT, TITLE, write_document, write_table
from support.media_server import MediaServer
from support.model_server import Fault, ModelServer
from support.samples import sample
from support.studio import at, confirm, run_jobs, submitted, words

from medgame.story.case import Case
from medgame.story.plan import SpeechTask
from medgame.web.library import offer, work
from medgame.web.library.models import Entry, Job, Submission, Upload
from medgame.web.library.revisions import add_entry

CASE = sample().case
NAMED = f"Mr John Whitfield (MRN 4481923) was seen. {CASE.text}"


def drop(client, path):
    with path.open("rb") as file:
        return client.post(at("library:make"), {"file": file}, follow=True)


def test_a_pdf_is_read_and_its_name_stays_out_of_the_game(as_teacher, tmp_path):
    page = drop(as_teacher, write_document(tmp_path / "Jane Roe.pdf", PARAGRAPHS))
    case = Submission.objects.get().case
    assert (case.title, case.text, "Roe" in case.id) == (TITLE, TEXT, False)
    assert "Check the text This was read from Jane Roe.pdf" in words(page)


def test_a_table_offers_each_case_and_names_the_row_that_it_cannot_read(as_teacher, tmp_path):
    rows = [["id", "title", "text"], ["a", "First", TEXT], ["b", "Blank", ""], ["c", "Third", CASE.text]]
    said = words(drop(as_teacher, write_table(tmp_path / "cases.csv", rows)))
    assert all(part in said for part in ("1. First", "2. Third", "Case b was not read"))
    upload = Upload.objects.get()
    assert "First" not in words(as_teacher.get(at("library:cases", upload), {"q": "third"}))
    assert "2 cases from cases.csv" in words(as_teacher.get(at("library:list")))
    confirm(as_teacher, chosen := Submission.objects.get(case_id="c"))
    as_teacher.post(at("library:discard-cases", upload))
    run_jobs()
    assert (Entry.objects.get().latest().game.case.id, Upload.objects.count()) == ("c", 0)
    assert "had been made already" in words(confirm(as_teacher, chosen, title="From an old tab"))


def test_what_cannot_be_read_is_named_and_the_paste_stays(as_teacher):
    picture = SimpleUploadedFile("scan.png", b"\x89PNG\r\n")
    assert "Cannot read scan.png. It is a picture" in words(
        as_teacher.post(at("library:make"), {"file": picture})
    )
    both = words(as_teacher.post(at("library:make"), {"file": picture, "text": "My long case"}))
    assert "either text or a file" in both
    assert "My long case" in both


def test_identifiers_must_be_removed_or_confirmed_as_they_were_shown(as_teacher, teacher):
    submission = submitted(teacher, CASE)
    page = confirm(as_teacher, submission, text=NAMED)
    assert "2 things may identify someone" in words(page)
    shown = page.context["form"].suspects_digest()
    confirm(as_teacher, submission, text=f"Call 020 7946 0123. {NAMED}", confirmed=shown)
    assert not Job.objects.exists()
    confirm(as_teacher, submission, text=NAMED, remove="")
    submission.refresh_from_db()
    assert (submission.text.count("Whitfield"), "[record number]" in submission.text) == (0, True)
    assert not Job.objects.exists()
    confirm(as_teacher, submission, text=NAMED, confirmed=shown)
    assert Job.objects.get().argument["allow_identifiers"]


@pytest.mark.parametrize(
    "choice",
    [
        {"designer": "openai:other"},
        {"designer": "exchange:replies"},
        {"designer": "local:/models/tuned"},
        {"images": "openai:painter"},
        {"language": "es"},
    ],
)
def test_a_form_chooses_only_what_is_offered(as_teacher, teacher, monkeypatch, choice):
    monkeypatch.setenv(offer.MODELS, "openai:writer, exchange:replies,local:/models/tuned")
    page = confirm(as_teacher, submitted(teacher, CASE), text=f"{CASE.text} Corrected.", **choice)
    offered = [key for key, _ in page.context["form"].fields["designer"].choices]
    assert offered == ["openai:writer", "local:tuned", "offline"]
    assert (Job.objects.count(), Submission.objects.get().text.endswith("Corrected.")) == (0, True)
    assert "exchange:" in offer.left_out()[0]


def test_a_failure_keeps_the_text_and_a_retry_makes_one_game(as_teacher, teacher, monkeypatch):
    submission, key = submitted(teacher, CASE), "sk-not-a-real-key"
    with ModelServer(lambda _: Fault(401, {"error": {"message": f"Bad key {key}"}})) as server:
        for name, value in {offer.MODELS: "openai:writer", "OPENAI_BASE_URL": server.url}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("OPENAI_API_KEY", key)
        confirm(as_teacher, submission, designer="openai:writer", objectives="Read an ECG", level="resident")
        run_jobs()
    page = as_teacher.get(at("library:case", submission))
    assert all(part in words(page) for part in ("could not be made", "OPENAI_API_KEY", "Read an ECG"))
    assert (key in page.text, page.context["form"]["text"].value()) == (False, CASE.text)

    for _ in range(2):
        assert "Waiting for its turn" in words(confirm(as_teacher, submission, level="resident"))
    job = Job.objects.get()
    for _ in range(2):
        work.run(job.id)
    entry = Entry.objects.get()
    assert (entry.specialty, entry.latest().game.storyline.level) == ("cardiology", "resident")
    assert as_teacher.get(at("library:progress", submission))["HX-Redirect"] == at("library:case", submission)
    assert as_teacher.get(at("library:case", submission)).url == at("review:page", entry)
    assert not job.workspace.exists()


def test_advice_is_for_the_form_and_a_stopped_job_makes_nothing(as_teacher, teacher):
    vague = "A 40-year-old woman presented to the hospital and she was seen there by the team on that day."
    submission = submitted(teacher, Case(id="vague", text=f"{vague} She went home and she was well."))
    confirm(as_teacher, submission)
    run_jobs()
    assert Job.objects.get().fault.endswith("Type it under Diagnosis.")
    confirm(as_teacher, submission, text=CASE.text)
    job = Job.objects.get()
    assert "Check the text" in words(as_teacher.post(at("library:stop", submission), follow=True))
    work.run(job.id)
    assert not Entry.objects.exists()


def test_a_job_stopped_as_it_runs_begins_no_further_stage(teacher):
    job, begun = Job.objects.create(kind="make", state="running"), []

    def stages(say):
        for stage in ("Chart", "Outline"):
            say(stage)
            begun.append(stage)

    work.reporting(job, stages)
    assert Job.objects.get().steps == begun == ["Chart", "Outline"]
    Job.objects.all().delete()
    with pytest.raises(work.Withdrawn):
        work.reporting(job, stages)
    assert len(begun) == 2


def test_a_hosted_tool_serves_only_the_game_whose_teacher_chose_it(as_teacher, teacher, monkeypatch):
    with MediaServer() as server:
        for name, value in (server.environment | {offer.TOOLS["images"]: "openai:painter"}).items():
            monkeypatch.setenv(name, value)
        confirm(as_teacher, submitted(teacher, CASE), images="openai:painter")
        run_jobs()
        made, paid = Entry.objects.get(), len(server.calls)
        game = made.latest().game
        assert {asset.made_by for asset in game.assets.values()} == {"openai:painter"}

        game.assets.popitem()
        made.revisions.update(content=game.model_dump_json())
        folder = SimpleUploadedFile("g.zip", as_teacher.get(at("library:download", made, "folder")).content)
        as_teacher.post(at("library:upload"), {"file": folder})
        as_teacher.post(at("library:media", made))
        run_jobs()
    uploaded = Entry.objects.exclude(id=made.id).get()
    assert (uploaded.latest().game.assets, len(server.calls)) == (game.assets, paid)
    assert len(made.latest().game.assets) == len(game.plan.tasks)
    assert "pictures or sound are missing" in words(as_teacher.get(at("review:page", uploaded)))


def test_an_edit_that_names_someone_is_not_sent_to_a_hosted_voice_unasked(as_teacher, teacher, monkeypatch):
    game = sample()
    game.storyline.acts[0].intro = "Mr John Whitfield is waiting."
    game.plan.tasks = [SpeechTask(id="t1", speaker="narrator", text=game.storyline.acts[0].intro)]
    # A name that ends in "-cloud" counts as leaving the machine, even from a loopback server.
    entry = add_entry(game, teacher, "Added", tools={"speech": "openai:voice-cloud"})
    with MediaServer(lambda _: (404, {"error": {"message": "No such voice"}}, {})) as server:
        for name, value in (server.environment | {offer.TOOLS["speech"]: "openai:voice-cloud"}).items():
            monkeypatch.setenv(name, value)
        as_teacher.post(at("library:media", entry))
        run_jobs()
        assert "Confirm, and send the text" in words(as_teacher.get(at("library:media", entry)))
        assert not server.calls
        as_teacher.post(at("library:media", entry), {"confirmed": ""})
        run_jobs()
    assert server.calls
    assert words(as_teacher.get(at("review:page", entry))).count("No such voice") == 1
