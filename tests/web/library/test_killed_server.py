import re
import threading
import time

from support.model_server import ModelServer
from support.recordings import Replay, case_file
from support.studio import CHOICES

# What a server leaves if it dies after a view has written the row, and before the queue has heard of it.
ROW_ONLY = """
from medgame.web.accounts.models import User
from medgame.web.library import intake
print(intake.take_example(User.objects.get(), "hot-knee").id)
"""


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_jobs_finish_after_the_server_is_killed(new_site):
    replay, writing, killed = Replay("chest-pain"), threading.Event(), threading.Event()

    def script(prompt):
        if prompt.name.startswith("scene") and not killed.is_set():
            writing.set()
            killed.wait(120)
            return "{}"
        return replay(prompt)

    with ModelServer(script) as models:
        env = {"MEDGAME_STUDIO_MODELS": "openai:stand-in", "OPENAI_BASE_URL": models.url}
        with new_site(env=env) as site:
            teacher = site.first_teacher()
            page = teacher.submit("/make/", {"text": case_file("chest-pain").read_text("utf-8")})
            text = re.search(r'<textarea name="text"[^>]*>\n([^<]*)', page.text)[1]
            teacher.submit(page.url.path, CHOICES | {"text": text, "designer": "openai:stand-in"})
            assert writing.wait(120)
            until(lambda: "Writing" in teacher.get(page.url.path).text)

            site.kill()
            example = site.python(ROW_ONLY).strip()
            killed.set()
            site.start()

            until(lambda: teacher.get(page.url.path).url.path.startswith("/games/"))
            until(lambda: teacher.get(f"/games/{example}/download/json/").json()["assets"])
            assert teacher.get("/library/").text.count("The Weight on the Stairs</a>") == 1
    assert replay.asked["chart"] == 1, "What was answered before the kill is not paid for again."
