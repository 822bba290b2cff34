"""`medgame train`"""

import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from medgame.cli import options
from medgame.cli.make import AWAITING_REPLIES
from medgame.errors import MedGameError

if TYPE_CHECKING:
    from medgame.training.measuring import Measured

app = typer.Typer(
    no_args_is_help=True, help="Fine-tune a local model on a teacher's replies or reviewed games."
)

_STAGES = "chart, outline, scene, debrief, answer, game, shots or plan"


def _progress(line: str) -> None:
    typer.echo(line, err=True)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())


@app.command()
def examples(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="SOURCE...", help="A benchmark's run, games (folders or a zip), or a file of examples."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write, ending in .jsonl.")],
    benches: Annotated[
        list[Path] | None,
        typer.Option("--bench", help="A benchmark whose test cases are kept out. Can be repeated."),
    ] = None,
    engine: Annotated[
        Literal["designer", "director"] | None, typer.Option(help="Only this engine's requests.")
    ] = None,
    method: Annotated[
        Literal["staged", "one-shot"] | None, typer.Option(help="Staged, unless this or --stage says not.")
    ] = None,
    stages: Annotated[
        list[str] | None,
        typer.Option(
            "--stage", help=f"{_STAGES}; from a run, also review, mend or translate. Can be repeated."
        ),
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="The model to learn from, if a run has several.")
    ] = None,
    allow_unreviewed: Annotated[
        bool, typer.Option("--allow-unreviewed", help="Also use games that nobody has signed off.")
    ] = False,
) -> None:
    """Write training examples: each request as the pipeline sends it, with a valid reply."""
    from medgame.training.collecting import Wanted, collect
    from medgame.training.stages import choose_stages
    from medgame.training.tally import counted

    wanted = Wanted(choose_stages(engine, method, stages or ()), benches or (), teacher, allow_unreviewed)
    got = collect(sources, output, wanted)
    made = f"{counted(got.by_stage.total(), 'example')} from {counted(len(got.cases), 'case')}"
    typer.echo(f"Wrote {made} to {output}")
    typer.echo(f"By stage: {_listed(got.by_stage)}\nBy source: {_listed(got.by_source)}")
    for line in got.tally.lines():
        typer.echo(line)
    if got.test_cases:
        typer.echo(f"None shares an id, an article or its text with any of {got.test_cases:,} test cases.")
    else:
        typer.echo("No test case was known. If you will benchmark the adapter, run this again with --bench.")


@app.command()
def fit(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="EXAMPLES", help="From `medgame train examples`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The adapter's folder.")],
    base: Annotated[str, typer.Option(help="A Hugging Face model's name or folder.")],
    rank: Annotated[int, typer.Option(min=1, help="LoRA's rank.")] = 32,
    alpha: Annotated[int, typer.Option(min=1, help="LoRA's alpha.")] = 64,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the examples.")] = 2,
    learning_rate: Annotated[
        float, typer.Option(min=1e-9, max=1, help="At the start; it falls evenly to 0.")
    ] = 2e-4,
    batch_size: Annotated[int, typer.Option(min=1, help="Examples in a step, over all processes.")] = 8,
    max_tokens: Annotated[
        int | None, typer.Option(min=1, help="The longest example, if less than the model's context.")
    ] = None,
    skip_long: Annotated[
        bool, typer.Option("--skip-long", help="Leave out examples that are too long, and go on.")
    ] = False,
    save_every: Annotated[int, typer.Option(min=1, help="Steps between checkpoints.")] = 20,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For the order and the first weights.")] = 0,
) -> None:
    """Fine-tune a LoRA adapter, with the loss on the replies only. Run it again to resume."""
    from medgame.llm.local_files import require_extra
    from medgame.training.adapter import Recipe

    require_extra("torch", "transformers", "peft", "accelerate", "datasets", "trl")
    file.open("rb").close()
    # TRL reports each run to Hugging Face unless it is told not to.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from medgame.training import fitting

    recipe = Recipe(**{name: context.params[name] for name in Recipe.model_fields})
    try:
        fitting.fit(file, output, base, recipe, save_every, _progress)
    except KeyboardInterrupt:
        _progress("Stopped. The same command resumes from the last checkpoint.")
        raise typer.Exit(130) from None


@app.command()
def measure(
    sources: Annotated[
        list[Path],
        typer.Argument(metavar="SOURCE...", help="A benchmark's run on its test split, or held-out games."),
    ],
    stage: Annotated[str, typer.Option(help=f"{_STAGES}.")],
    models: Annotated[
        list[str], typer.Option("--model", help="Such as local:PATH. Repeat it to compare with the first.")
    ],
    cases: Annotated[int | None, typer.Option(min=1, help="The most cases to use.")] = None,
    max_tokens: Annotated[
        int | None, typer.Option(min=1, help="Cut a local: model's reply off here, if it rambles.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A CSV file for every reply and its verdict.")
    ] = None,
    base_url: options.BaseUrl = None,
    allow_identifiers: options.AllowIdentifiers = False,
) -> None:
    """Measure how often the first reply at one stage is valid, unconstrained, on held-out cases."""
    from medgame.llm import AwaitingReplies
    from medgame.training import measuring
    from medgame.training.stages import choose_stages
    from medgame.training.tally import Tally, counted

    choose_stages(None, None, [stage])
    if output and output.suffix.lower() != ".csv":
        raise MedGameError("Give -o a file that ends in .csv.")
    # The address is for one provider, and must not be sent another's key.
    urls = [base_url if model.strip().lower().startswith("openai:") else None for model in models]
    if base_url and not any(urls):
        raise MedGameError("--base-url is for an openai: model, and none is named.")
    tally = Tally()
    questions = measuring.draw_questions(sources, stage, models, cases, tally)
    try:
        measured = [
            measuring.measure(questions, model, url, allow_identifiers, max_tokens, _progress)
            for model, url in zip(models, urls, strict=True)
        ]
    except AwaitingReplies as waiting:
        typer.echo(waiting)
        raise typer.Exit(AWAITING_REPLIES) from None
    asked = counted(len(questions), "case")
    typer.echo(f"The first reply to one {stage} request a case, for {asked} (95% intervals):")
    for line in [*_summary(measured), *tally.lines()]:
        typer.echo(line)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(measuring.spreadsheet(measured))


def _summary(measured: list["Measured"]) -> list[str]:
    from medgame.reporting.estimate import written
    from medgame.reporting.statistics import proportion
    from medgame.training.measuring import LEVELS

    lines = []
    for one in measured:
        lines.append(one.model)
        for number, level in enumerate(LEVELS):
            passed, first = one.passed(number), measured[0].passed(number)
            pairs = list(zip(passed, first, strict=True))
            change = f"; gained {pairs.count((True, False))}, lost {pairs.count((False, True))}"
            share = written(proportion(sum(passed), len(passed)), ".0%")
            lines.append(
                f"  {level:<7}{sum(passed)} of {len(passed)}, {share}{change * (one is not measured[0])}"
            )
    return lines
