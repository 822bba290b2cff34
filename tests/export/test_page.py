import json
import re
import shutil
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from support.playing import saved
from support.samples import sample

from medgame import load_game, player
from medgame.export.page import page
from medgame.play.strings import strings


@pytest.fixture(scope="module")
def rendered(tmp_path_factory, medgame):
    folder = saved(sample(), tmp_path_factory.mktemp("game"))
    assert medgame("render", folder).returncode == 0
    return folder


def test_one_file_plays_alone_and_asks_for_nothing(medgame, rendered, open_page, tmp_path):
    file = tmp_path / "new folder/game.html"
    assert "for practice" in medgame("export", rendered, "--format", "html", "-o", file).stdout
    assert file.stat().st_size < 1_500_000
    game = load_game(rendered)
    shown = {
        game.assets[task.id].file for task in game.plan.tasks if task.tool in ("fusion", "character_gen")
    }
    bundle = json.loads(re.search(r'id="game">(.*?)</script>', file.read_text("utf-8"))[1])
    assert bundle["embedded"].keys() == shown

    learner, requested = open_page(file), []
    learner.page.on("request", lambda request: requested.append(request.url))
    learner.read_on()
    expect(learner.page.get_by_role("main").get_by_role("img")).to_have_js_property("naturalWidth", 1600)
    learner.play_well(game)
    assert {url.partition(":")[0] for url in requested} == {"blob"}


def test_the_policy_forbids_requests_and_markup(browser, rendered):
    tab = browser.new_page()
    tab.goto((rendered / "index.html").as_uri())
    assert tab.evaluate("fetch('data:,x').then(() => 'allowed', () => 'refused')") == "refused"
    assert (
        tab.evaluate("() => { try { document.body.innerHTML = 'x' } catch { return 'refused' } }")
        == "refused"
    )
    tab.close()


def test_the_player_is_within_its_budget():
    assert len(re.sub(r'id="game">.*?</script>', "", page(sample())).encode()) < 150_000


def test_every_string_is_used():
    sources = [*player.modules().values(), *player.modules(player.HOSTED_MAIN).values()]
    for folder in ("play/terminal", "export"):
        sources += [file.read_text("utf-8") for file in (files("medgame") / folder).glob("*.py")]
    source = "".join(sources)
    # A key with a dot, or one of these endings, is put together from its parts.
    stems = {re.sub(r"\..*|(Intro|Go)$", "", key) for key in strings()}
    assert [stem for stem in stems if not re.search(rf"\b{stem}\b", source)] == []


@pytest.mark.parametrize("name", ["game.json", "index.html", "assets"])
def test_an_export_never_overwrites_the_game(medgame, rendered, name):
    result = medgame("export", rendered, "--format", "html", "-o", rendered / name)
    assert (result.returncode, "Give -o" in result.stderr) == (1, True)


@pytest.mark.parametrize("arguments", [("case.txt",), ("case.txt", "--format", "html"), ("new/",)])
def test_an_export_takes_no_name_that_was_meant_for_something_else(medgame, rendered, tmp_path, arguments):
    (tmp_path / "case.txt").write_text("The report")
    result = medgame("export", rendered, "-o", *arguments, cwd=tmp_path)
    assert (result.returncode, "Give -o" in result.stderr) == (1, True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("case.txt", "The report")]


@pytest.mark.parametrize(("linked", "cause"), [(False, "medgame render"), (True, "outside the game")])
def test_an_asset_that_is_missing_or_elsewhere_stops_the_export(medgame, rendered, tmp_path, linked, cause):
    folder = shutil.copytree(rendered, tmp_path / "game")
    for asset in list((folder / "assets").iterdir()):
        moved = asset.rename(tmp_path / asset.name)
        if linked:
            asset.symlink_to(moved)
    result = medgame("export", folder, "-o", tmp_path / "game.zip")
    assert (result.returncode, cause in result.stderr) == (1, True)
    assert not (tmp_path / "game.zip").exists()
