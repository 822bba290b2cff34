"""From runs, games and other examples files to one file of examples, with the test split kept out."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from medgame.bench.cases import read_split
from medgame.bench.runs import CASES_FILE, Output, read_authors, read_outputs, read_run_cases
from medgame.errors import MedGameError
from medgame.llm.local_cases import CaseMark, KnownCases, mark_of
from medgame.llm.message import digest
from medgame.pipeline.settings import OFFLINE
from medgame.story.game import Game, standing_sign_off
from medgame.story.game_file import load_game
from medgame.training.examples import Example, Remark, examples_of, read_examples, turns
from medgame.training.games import games_in
from medgame.training.stages import STAGES, TrainingError, stage_of
from medgame.training.tally import Tally

Found = Iterator[Example | Remark]


@dataclass(frozen=True)
class Wanted:
    stages: Sequence[str]
    benches: Sequence[Path] = ()
    teacher: str | None = None
    unreviewed: bool = False


@dataclass
class Collected:
    by_stage: Counter[str] = field(default_factory=Counter)
    by_source: Counter[str] = field(default_factory=Counter)
    cases: set[str] = field(default_factory=set)
    test_cases: int = 0
    tally: Tally = field(default_factory=Tally)


def is_run(source: Path) -> bool:
    return (source / CASES_FILE).is_file()


def collect(sources: Sequence[Path], output: Path, wanted: Wanted) -> Collected:
    """The file appears whole or not at all, and only one example is in memory at a time."""
    _require_room(output)
    if not wanted.benches and any(map(is_run, sources)):
        raise TrainingError("Name the run's benchmark with --bench, so that its test cases are kept out.")
    tests = [case for bench in wanted.benches for case in read_split(bench, "test")]
    tests += [case for run in filter(is_run, sources) for case in read_run_cases(run) if case.split == "test"]
    reader = _Reader(wanted, KnownCases(mark_of(case.as_case()) for case in tests))
    collected, seen = Collected(test_cases=len({case.id for case in tests})), set()
    output.parent.mkdir(parents=True, exist_ok=True)
    draft = output.with_name(f".{output.name}.partial")
    try:
        with draft.open("wb") as file:
            for found in (found for source in sources for found in reader.read(source)):
                if isinstance(found, Remark):
                    collected.tally.note(found)
                elif (key := digest(*found.texts)) in seen:
                    collected.tally.note(Remark("repeats left out", f"{found.case.id} {found.request}"))
                else:
                    seen.add(key)
                    file.write(found.model_dump_json().encode() + b"\n")
                    collected.by_stage[found.stage] += 1
                    collected.by_source[found.source] += 1
                    collected.cases.add(digest(*found.case.sentences))
        if not seen:
            reasons = collected.tally.lines() or [
                f"Nothing there is of the stages {', '.join(wanted.stages)}."
            ]
            raise TrainingError("\n  ".join(["These sources gave no example.", *reasons]))
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)
    return collected


def _require_room(output: Path) -> None:
    if output.suffix.lower() != ".jsonl":
        raise TrainingError("Give -o a file that ends in .jsonl.")
    try:
        if output.exists():
            next(read_examples(output), None)
    except (MedGameError, OSError):
        raise TrainingError(f"{output} is not a file of examples. Give -o another name.") from None


class _Reader:
    def __init__(self, wanted: Wanted, tests: KnownCases) -> None:
        self._wanted, self._tests = wanted, tests

    def read(self, source: Path) -> Found:
        if is_run(source):
            teacher = self._teacher(source)
            for output in read_outputs(source):
                if output.author.model == teacher:
                    yield from self._output(output)
        elif source.suffix.lower() == ".jsonl":
            for example in read_examples(source):
                if example.stage in self._wanted.stages:
                    yield self._held_out(example.case, "examples") or example
        else:
            for game in games_in(source):
                yield from [game] if isinstance(game, Remark) else self._game(game, self._wanted.stages)

    def _teacher(self, run: Path) -> str:
        """A run that compares models holds the weak ones' replies too."""
        models = list(dict.fromkeys(author.model for author in read_authors(run)))
        fitting = [model for model in models if self._wanted.teacher in (None, model)]
        if len(fitting) != 1:
            raise TrainingError(
                f"Give --teacher one of the models in {run}: {', '.join(models) or 'none yet'}."
            )
        return fitting[0]

    def _held_out(self, mark: CaseMark, what: str) -> Remark | None:
        likeness = self._tests.likeness(mark)
        return Remark(f"{what} left out for a test case's {likeness}", mark.id) if likeness else None

    def _game(self, game: Game, stages: Sequence[str]) -> Found:
        if remark := self._held_out(mark_of(game.case), "games"):
            yield remark
        elif self._wanted.unreviewed or standing_sign_off(game):
            yield from examples_of(game, stages)
        else:
            why = "edited after their sign-off" if game.sign_off else "not signed off"
            yield Remark(f"games left out as {why} (see --allow-unreviewed)", game.case.id)

    def _output(self, output: Output) -> Found:
        author, mark = output.author, mark_of(output.case.as_case())
        if remark := self._held_out(mark, "outputs"):
            yield remark
        elif output.game_file is None:
            yield Remark("outputs left out, as they made no game", f"{mark.id}: {output.result.reason}")
        elif author.model == OFFLINE:
            engine = "designer" if author.track == "narrative" else "director"
            its = [stage for (one, _), stages in STAGES.items() if one == engine for stage in stages]
            if stages := [stage for stage in self._wanted.stages if stage in its]:
                yield from self._game(load_game(output.game_file), stages)
        else:
            yield from self._replies(output, mark)

    def _replies(self, output: Output, mark: CaseMark) -> Found:
        """A reply that took a follow-up is paired with the first prompt, to be got right at once."""
        for request in output.requests():
            stage = stage_of(request.name)
            if stage not in self._wanted.stages:
                continue
            if request.accepted is None:
                yield Remark(f"{stage} requests with no valid reply", f"{mark.id} {request.name}")
                continue
            reply = json.dumps(
                json.loads(request.accepted, strict=False), ensure_ascii=False, separators=(",", ":")
            )
            messages = turns(request.instructions, request.prompt, reply)
            yield Example(case=mark, request=request.name, source=output.author.model, messages=messages)
