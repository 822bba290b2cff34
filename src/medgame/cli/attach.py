"""`medgame attach`"""

from pathlib import Path
from typing import Annotated

import typer

from medgame.cli.opening import GameFolder, open_game
from medgame.errors import GameError


def command(
    path: GameFolder,
    fact_id: Annotated[str, typer.Argument(metavar="FACT", help="A fact's id. Any other word lists them.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PNG, JPEG or WebP picture.")],
    alt: Annotated[str, typer.Option(help="What it shows, for a learner who cannot see it.")],
) -> None:
    """Attach your own figure, such as an ECG or a scan, to a fact. It appears in the chart with the fact."""
    from medgame.checks.spoilers import check_spoilers
    from medgame.export.figure import read_figure
    from medgame.pipeline.folder import update_game
    from medgame.story.chart import Figure
    from medgame.story.game import standing_sign_off
    from medgame.story.game_file import replace_file

    game, folder = open_game(path)
    if not (fact := game.chart.facts_by_id().get(fact_id)):
        listed = [f"  {fact.id}  {fact.kind}: {fact.text}" for fact in game.chart.facts]
        raise GameError("\n".join([f"The game has no fact {fact_id}. Its facts are:", *listed]))
    if not alt.strip():
        raise GameError("--alt is empty. Say what the figure shows, for a learner who cannot see it.")
    if alt.encode(errors="replace").decode() != alt:
        raise GameError("--alt is not valid Unicode. Check the terminal's encoding.")
    name, content = read_figure(file)

    signed = standing_sign_off(game)
    spoilers = list(check_spoilers(game.chart, game.storyline))
    fact.figures = [*(old for old in fact.figures if old.file != name), Figure(file=name, alt=alt.strip())]
    if any(finding not in spoilers for finding in check_spoilers(game.chart, game.storyline)):
        raise GameError("--alt names the diagnosis before the learner commits. Describe only what is seen.")
    (folder / "assets").mkdir(exist_ok=True)
    replace_file(folder / name, content)
    update_game(game, folder)

    typer.echo(f"Attached to {fact.id}: {fact.text}")
    typer.echo("Its metadata was removed. Check that no name or number can be read in the picture itself.")
    if signed and not standing_sign_off(game):
        typer.echo(f"{signed.name} signed off the game without this figure, so it is a draft again.")
