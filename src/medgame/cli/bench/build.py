"""`medgame bench build`"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for train.jsonl and test.jsonl.")
    ],
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="PMC-Patients, V1 or V2, as CSV or JSON.")
    ] = None,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch PMC-Patients V2 (837 MB) from Hugging Face instead.")
    ] = False,
    per_specialty: Annotated[
        int, typer.Option("--per-specialty", min=1, help="Cases of each specialty. A fifth go to test.")
    ] = 625,
    seed: Annotated[int, typer.Option("--seed", help="Another seed draws other cases.")] = 0,
    allow_overlap: Annotated[
        bool,
        typer.Option("--allow-overlap", help="Let an article's patients fall on both sides, and flag them."),
    ] = False,
) -> None:
    """Draw a balanced set of cases from eight specialties, and split it into train and test."""
    from rich.console import Console

    from medgame.bench.building import build

    if (file is None) != download:
        raise typer.BadParameter("Give either FILE or --download.")
    build.require_room(output)
    if file is None:
        from medgame.bench.building.download import download as fetch

        file = fetch()
    with Console(stderr=True).status("Reading the file") as status:
        built = build.build(
            file,
            per_specialty,
            seed,
            allow_overlap,
            lambda so_far: status.update(f"Drawn {len(so_far.cases):,} of {so_far.looked_at:,} cases"),
        )
    build.write_splits(built.cases, output)
    test = [case for case in built.cases if case.split == "test"]
    typer.echo(built.account())
    typer.echo(
        f"Wrote {len(built.cases) - len(test):,} cases to {output / 'train.jsonl'} and {len(test):,} to "
        f"{output / 'test.jsonl'}: {per_specialty:,} of each specialty."
    )
    if allow_overlap:
        flagged = sum(case.overlap for case in test)
        typer.echo(f"{flagged:,} test cases have a training case from the same article, and are flagged.")
