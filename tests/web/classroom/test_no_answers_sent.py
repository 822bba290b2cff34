"""Everything that a graded player is sent, over all the example games."""

import re

import pytest
from support.classes import FINISH, NEXT, QUESTIONS, SKIP, Sitter, assign, start
from support.furniture import entry_of, published

from medgame import load_game
from medgame.checks.spoilers import spoiler_in
from medgame.examples import example_folders
from medgame.pipeline.unpacking import unpack_example
from medgame.story.chart import Figure
from medgame.story.game import Game
from medgame.web.classroom.attempts import start_attempt
from medgame.web.playing.protocol import with_addresses
from medgame.web.playing.seal import Seal

DYE = re.compile(r"DYE_[\w.-]+")
ASSET = re.compile(r'/attempts/\d+/assets/[^"]+')
SECRET = "0123456789abcdef" * 2


@pytest.fixture(scope="module", params=example_folders())
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "game"
    unpack_example(example_folders()[request.param], folder)
    return folder


def renamed(game, names):
    text = re.sub(r'"([\w./-]+)"', lambda it: f'"{names.get(it[1], it[1])}"', game.model_dump_json())
    return Game.model_validate_json(text)


def dyed(game):
    """The game with a dye in each id, file name and piece of text, which says when it may be seen."""
    scenes = game.storyline.all_scenes()
    parts = [*scenes, *(s.decision for s in scenes if s.decision), *(o for s in scenes for o in s.options)]
    game.chart.facts[0].figures = [Figure(file="assets/DYE_never.png", alt="A figure")]
    files = {asset.file: asset.file.replace("/", "/DYE_never") for asset in game.assets.values()}
    game = renamed(game, {part.id: f"DYE_never{part.id}" for part in parts + game.chart.facts} | files)

    dye(game.case, "end", "text", "title", "id", "credit")
    dye(game.storyline.debrief, "end", "summary")
    dye(game.chart.diagnosis, "end", "name")
    for fact in game.chart.facts:
        dye(fact, fact.id, "text")
    for act in game.storyline.acts:
        dye(act, act.scenes[0].id, "title", "intro")
    for scene in game.storyline.all_scenes():
        dye_scene(scene)
    return game


def dye_scene(scene):
    after = f"{scene.id}.outcome"
    dye(scene, scene.id, "title")
    for name, lines in ((scene.id, scene.lines), (after, scene.outcome)):
        for line in lines:
            dye(line, name, "text")
    if scene.decision:
        dye(scene.decision, scene.id, "prompt")
    for option in scene.options:
        dye(option, "end" if scene.decision.topic == "differential" else after, "feedback")
        dye(option, "end", "debrief")
        option.synonyms.append("DYE_never")
        if option.reply:
            dye(option.reply, option.id, "text")


def dye(thing, name, *fields):
    for field in fields:
        setattr(thing, field, f"{getattr(thing, field)} DYE_{name.replace('DYE_never', '')} ")


def earned(scenes, picked, answered):
    """The dyes of all that lies before the first decision not yet answered. Returns whether there is none."""
    for scene in scenes:
        yield from [scene.id, *(fact for line in scene.lines for fact in line.facts)]
        for option in (option for option in scene.options if option.id in picked):
            yield from [option.id, *option.facts, *(option.reply.facts if option.reply else [])]
        if scene.decision and scene.decision.id not in answered:
            return False
        for option in (option for option in scene.options if option.id in picked):
            if not (yield from earned(option.detour, picked, answered)):
                return False
        yield f"{scene.id}.outcome"
        yield from (fact for line in scene.outcome for fact in line.facts)
    return True


def whole(response):
    return (
        f"{response.serialize_headers().decode()}\n{response.cookies}\n{response.content.decode('latin-1')}"
    )


def moves(sitter):
    """Yield each action with the decision and options that it gives. It takes every detour that it can."""
    while (kind := sitter.screen["kind"]) != "debrief":
        if kind not in (*QUESTIONS, "enquiry"):
            yield (NEXT if sitter.view["step"] % 3 == 0 else SKIP), None, []
            continue
        decision = sitter.decision
        options = sorted(decision.options, key=lambda option: (not option.detour, option.text))
        if kind == "enquiry":
            yield {"type": "ask", "text": options[0].text}, None, options[:1]
            yield FINISH, decision, []
        else:
            picks = options if kind == "ranking" else options[:1]
            yield sitter.choice(*(option.text for option in picks)), decision, picks[:1]


def leaks(student, classroom, folder):
    plain = load_game(folder)
    game = dyed(plain.model_copy(deep=True))
    entry = entry_of(classroom.owner, game, folder)
    for file in list((entry.folder / "assets").iterdir()):
        file.rename(file.with_name(f"DYE_never{file.name}"))
    (entry.folder / "assets/DYE_never.png").write_bytes(b"figure")
    attempt = start(student, assign(classroom, published(entry)))
    sitter, picked, answered, fetched, found = Sitter(attempt), set(), set(), set(), []

    def search(response):
        assert response.status_code == 200
        text = whole(response)
        allowed = {
            name.replace("never", "") for name in earned(game.storyline.main_scenes(), picked, answered)
        }
        found.extend(set(DYE.findall(text)) - allowed)
        found.extend(secret for secret in (attempt.secret, str(entry.id)) if secret in text)
        if response["Content-Type"] != "application/json":
            found.extend(filter(None, [spoiler_in(text, plain.chart)]))
        elif sitter.screen["kind"] != "feedback":
            found.extend(re.findall(r'"(grade|critical|feedback|team|seed)":', text))
        for address in set(ASSET.findall(text)) - fetched:
            fetched.add(address)
            search(sitter.client.get(address))

    pages = [sitter.client.get(path) for path in ("/work/", attempt.get_absolute_url())]
    for response in [*pages, sitter.response]:
        search(response)
    for action, decision, picks in moves(sitter):
        sitter.send(action)
        picked.update(option.id for option in picks)
        answered.update([decision.id] if decision else [])
        if sitter.screen["kind"] != "debrief":
            search(sitter.response)
        if decision and decision.topic == "differential":
            search(sitter.client.get("/work/"))
    assert len(fetched) > 5
    assert {"DYE_end"} <= set(DYE.findall(whole(sitter.response))), "The debrief does tell all."
    return found


def test_nothing_is_sent_before_it_is_earned(student, classroom, folder):
    assert leaks(student, classroom, folder) == []


@pytest.mark.parametrize("folder", ["hot-knee"], indirect=True)
def test_the_search_finds_what_an_unsealed_view_gives_away(student, classroom, folder, monkeypatch):
    sealed = Seal.view

    def careless(seal, view, assets_url):
        return sealed(seal, view, assets_url) | {"plain": with_addresses(view, str)}

    monkeypatch.setattr(Seal, "view", careless)
    assert any(dye.startswith("DYE_never") for dye in leaks(student, classroom, folder))


def with_another_key(game):
    """The same questions, with other right answers, and their options renamed and in another order."""
    scenes = [scene for scene in game.storyline.all_scenes() if scene.decision]
    game = renamed(game, {o.id: f"{o.grade}-{o.id}" for scene in scenes for o in scene.options})
    for scene in game.storyline.all_scenes():
        keys = [(o.grade, o.critical, o.feedback, o.debrief, o.team) for o in scene.options]
        for o, key in zip(scene.options, keys[1:] + keys[:1], strict=True):
            o.grade, o.critical, o.feedback, o.debrief, o.team = key
        scene.options.reverse()
    return game


def transcript(student, classroom, game):
    attempt = start(student, assign(classroom, published(entry_of(classroom.owner, game))))
    sitter, sent = Sitter(attempt), []
    for action, _, _ in moves(sitter):
        sitter.send(action)
        text = sitter.response.text.replace(attempt.get_absolute_url(), "")
        sent.append((sitter.screen["kind"] in ("feedback", "debrief"), text))
    return sent


@pytest.mark.parametrize("folder", ["hot-knee", "short-of-breath"], indirect=True)
def test_other_right_answers_change_no_byte_outside_the_feedback(student, classroom, folder, monkeypatch):
    monkeypatch.setattr("medgame.web.classroom.views.play.Seal", lambda _: Seal(SECRET))
    game = load_game(folder)
    one, other = (transcript(student, classroom, each) for each in (game, with_another_key(game)))
    assert [text for told, text in one if not told] == [text for told, text in other if not told]
    assert [text for told, text in one if told] != [text for told, text in other if told]


@pytest.mark.parametrize("folder", ["hot-knee"], indirect=True)
def test_an_asset_is_served_only_by_the_address_that_this_attempt_was_shown(member, folder):
    game = load_game(folder)
    version = published(entry_of(member.classroom.owner, game, folder))
    one, other, plain = (start_attempt(member, version, return_to="/", text_only=only) for only in (0, 0, 1))
    sitter = Sitter(one)
    address = sitter.view["about"]["cover"]["file"]
    assert sitter.client.get(address)["Content-Type"] == "image/svg+xml"
    file = next(iter(game.assets.values())).file
    for attempt, name in [
        (other, address.rpartition("/")[2]),
        (one, file.removeprefix("assets/")),
        (one, file.removeprefix("assets/").removesuffix(".svg")),
        (plain, Seal(plain.secret).asset_token(file)),
    ]:
        assert sitter.client.get(f"{attempt.get_absolute_url()}assets/{name}").status_code == 404
    sitter = Sitter(plain)
    sitter.read_on()
    assert "assets/" not in sitter.response.text


def test_each_attempt_has_its_own_order_and_ids(member, version):
    firsts, ids = set(), set()
    for number in range(6):
        attempt = start_attempt(member, version, return_to="/")
        attempt.secret = f"secret {number}"
        attempt.save()
        sitter = Sitter(attempt)
        sitter.read_on()
        sitter.send(FINISH)
        sitter.read_on()
        firsts.add(sitter.screen["options"][0]["text"])
        ids.update(option["id"] for option in sitter.screen["options"])
    assert len(firsts) > 1
    assert len(ids) == 6 * len(sitter.screen["options"])
