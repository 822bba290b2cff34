"""Options of the commands that hand jobs to workers."""

import math
from typing import Annotated

import typer


def _a_rate(rate: float | None) -> float | None:
    if rate is not None and not 1 <= rate < math.inf:
        raise typer.BadParameter("Give a number, 1 or more.")
    return rate


RequestsPerMinute = Annotated[
    float | None,
    typer.Option(
        metavar="N",
        callback=_a_rate,
        help="The most requests to a model's provider in a minute, for all workers together.",
    ),
]
Shared = Annotated[
    bool,
    typer.Option("--shared", help="Let `medgame worker` join from other machines, through DATABASE_URL."),
]
