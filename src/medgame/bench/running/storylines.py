"""The storylines of the direction track. A run keeps its own copy, so every Director gets the same."""

from importlib.metadata import version
from pathlib import Path

from medgame.bench.cases import BenchCase
from medgame.bench.runs import STORYLINES
from medgame.bench.stored import BenchError
from medgame.designer import offline
from medgame.designer.draft import Brief
from medgame.designer.suitability import require_patient_case
from medgame.pipeline.settings import OFFLINE
from medgame.story.game import Game, MadeBy
from medgame.story.game_file import GAME_FILE, load_game, save_game


def storyline_for(case: BenchCase, run: Path) -> Game:
    """The offline designer writes any that the run lacks. It always writes the same, so jobs may race."""
    folder = run / STORYLINES / case.id
    if not (folder / GAME_FILE).exists():
        require_patient_case(case.as_case())
        draft = offline.design(case.as_case(), Brief())
        made_by = MadeBy(version=version("medgame"), designer=OFFLINE)
        _keep(
            Game(case=case.as_case(), chart=draft.chart, storyline=draft.storyline, made_by=made_by), folder
        )
    return load_game(folder)


def copy_storylines(source: Path, cases: list[BenchCase], run: Path) -> list[BenchCase]:
    """Copy those of `source/CASE/game.json` that the run lacks, and return the cases that have one."""
    for case in cases:
        folder, given = run / STORYLINES / case.id, source / case.id / GAME_FILE
        if given.exists() and not (folder / GAME_FILE).exists():
            game = load_game(given)
            if game.case.text != case.text:
                raise BenchError(f"{given} was made from another text than the benchmark's case {case.id}.")
            _keep(
                Game(case=game.case, chart=game.chart, storyline=game.storyline, made_by=game.made_by), folder
            )
    return [case for case in cases if (run / STORYLINES / case.id / GAME_FILE).exists()]


def _keep(game: Game, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_game(game, folder)
