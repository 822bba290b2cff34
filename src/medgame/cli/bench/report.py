"""`medgame bench report`"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="The folder that `bench run` wrote.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The report's folder, if not RUN/report.")
    ] = None,
) -> None:
    """Write a run's figures, with their intervals, as an HTML page and CSV files."""
    from medgame.bench.figures.report import write_report

    folder = output or run / "report"
    page, *sheets = write_report(run, folder)
    typer.echo(f"Wrote {folder / page}, and beside it {', '.join(sheets)}.")
