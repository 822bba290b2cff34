"""A small run to judge, and stand-ins for a judge's replies."""

import csv
import re

from typer.testing import CliRunner

from medgame import MedGameError, load_game
from medgame.bench import runs
from medgame.bench.cases import BenchCase
from medgame.bench.stored import as_lines, write_record
from medgame.cli import app
from medgame.examples import example_folders
from medgame.story.game_file import save_game

AUTHORS = ("heron-7b", "ibis-70b", "jay-1b")


def example(name="chest-pain", title=None):
    game = load_game(example_folders()[name])
    game.storyline.title = title or game.storyline.title
    return game


def put(game, folder):
    folder.mkdir(parents=True, exist_ok=True)
    save_game(game, folder)
    return folder


def write_run(run, cases, authors=AUTHORS, tracks=("narrative",)):
    """Each author's game is an example, told apart by a title such as "Tale 2 of 0": case 2, author 0."""
    games = [example(name) for name in list(example_folders())[:cases]]
    run.mkdir()
    lines = [BenchCase(id=game.case.id, specialty="cardiology", text=game.case.text) for game in games]
    (run / runs.CASES_FILE).write_bytes(as_lines(lines))
    for track in tracks:
        for place, name in enumerate(authors):
            author = runs.Author(name=name, track=track, model=f"openai:{name}", method="one-shot")
            write_record(author, runs.author_folder(run, author) / runs.AUTHOR_FILE)
            for number, game in enumerate(games):
                game.storyline.title = f"Tale {number} of {place}"
                game.made_by.designer = game.made_by.director = author.model
                folder = put(game, runs.author_folder(run, author) / game.case.id)
                write_record(runs.Result(case=game.case.id, outcome="made"), folder / runs.RESULT_FILE)
    return run


def tale(text):
    """The case's number and the author's."""
    return tuple(map(int, re.search(r"Tale (\d) of (\d)", text).groups()))


def verdict(prompt, score=8, **scores):
    codes = re.search(r"score for each of: (.*)\.", prompt)[1].split(", ")
    return {code: {"reasons": f"Read for {code}.", "score": scores.get(code, score)} for code in codes}


def bench(*arguments):
    """`medgame bench` in this process, which saves a second each time. Returns its exit code and output."""
    result = CliRunner().invoke(app, ["bench", *map(str, arguments)])
    if isinstance(result.exception, MedGameError):
        return 1, result.output + str(result.exception)
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    return result.exit_code, result.output


def rows(file, **wanted):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return [row for row in csv.DictReader(stream) if wanted.items() <= row.items()]
