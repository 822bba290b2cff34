"""`medgame bench agreement`"""

from pathlib import Path
from typing import Annotated

import typer

from medgame.cli.bench.judge import Games, OneTrack, Seed
from medgame.errors import MedGameError


def command(
    folder: Games,
    sheets: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[SHEET]...", help="Filled sheets to read, as CSV or XLSX, or their folders."),
    ] = None,
    raters: Annotated[
        list[str] | None, typer.Option("--rater", help="Write a sheet for this person. Can be repeated.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The folder for new sheets.")] = None,
    track: OneTrack = None,
    cases: Annotated[int, typer.Option("--cases", min=1, help="The most cases on a new sheet.")] = 50,
    seed: Seed = 0,
) -> None:
    """Write blinded rating sheets for people, or read them back and compare them with the judges."""
    if sheets and not (raters or output or track):
        _read(folder, sheets)
    elif raters and output and not sheets:
        from medgame.bench.agreement.key import key_file
        from medgame.bench.agreement.sheets import write_sheets
        from medgame.bench.judging.hearings import Choice

        items = write_sheets(Choice(folder, track, cases, seed), raters, output)
        typer.echo(f"Wrote a folder for each rater in {output}, which starts at index.html. Items: {items}.")
        typer.echo(f"Send each rater only their own folder. The key is {key_file(folder)}")
        typer.echo(f"When the sheets are back, run: medgame bench agreement {folder} SHEET...")
    else:
        raise MedGameError(
            f"To write sheets: medgame bench agreement {folder} --rater NAME -o SHEETS\n"
            f"To read them back, give no options: medgame bench agreement {folder} SHEET..."
        )


def _read(folder: Path, sheets: list[Path]) -> None:
    from medgame.bench.agreement import analysis
    from medgame.bench.agreement.key import read_key
    from medgame.bench.agreement.ratings import read_ratings
    from medgame.bench.judging.verdicts import VERDICTS, read_judges

    key = read_key(folder)
    if not key.items:
        raise MedGameError(f"No sheets have been written for {folder}. Name the folder that they came from.")
    ratings = read_ratings(sheets, key)
    games, judges = analysis.by_game(ratings), read_judges(folder)
    if not games:
        raise MedGameError("These sheets hold no scores yet. Were they saved after they were filled in?")
    tables = [
        analysis.returns_table(ratings),
        analysis.raters_table(games),
        analysis.judges_table(games, judges),
        analysis.ranking_table(games, judges),
    ]
    for table in tables:
        table.save(folder / VERDICTS)
        if table.rows:
            typer.echo(f"{table}\n")
    for note in analysis.cautions(games, judges):
        typer.echo(note)
    typer.echo(f"Intervals are 95%. Wrote agreement-*.csv in {folder / VERDICTS}")
