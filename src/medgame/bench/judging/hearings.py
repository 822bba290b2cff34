"""The three uses of a judge. Each says what must be judged, and what the verdicts then show."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

from medgame.bench.judging import summaries
from medgame.bench.judging.exhibits import Exhibit, exhibits_of
from medgame.bench.judging.subjects import Subject, find_subjects, is_run, sample_cases
from medgame.bench.judging.tables import Table
from medgame.bench.judging.trials import one_for_each_case, trials_named
from medgame.bench.runs import Track
from medgame.bench.stored import BenchError
from medgame.story.game_file import GAME_FILE

_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Hearing:
    name: str
    exhibits: list[Exhibit]
    summarise: Callable[[summaries.Verdicts], list[Table]]
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Choice:
    """Which games."""

    folder: Path
    track: Track | None
    cases: int | None
    seed: int

    def subjects(self) -> list[Subject]:
        if found := find_subjects(self.folder, self.track):
            return sample_cases(found, self.cases, self.seed)
        raise BenchError(
            f"{self.folder} holds no {'plan' if self.track == 'direction' else 'game'} to judge."
        )


def scoring(choice: Choice) -> Hearing:
    exhibits = list(exhibits_of(choice.subjects()))
    return Hearing("scores", exhibits, lambda verdicts: [summaries.scores_table(exhibits, verdicts)])


def testing(choice: Choice, names: Collection[str]) -> Hearing:
    trials = trials_named(names)
    tracks = {trial.track for trial in trials}
    subjects = [s for s in one_for_each_case(choice.subjects(), choice.seed) if s.track in tracks]
    exhibits = list(exhibits_of(subjects, trials, choice.seed))
    if not any(exhibit.trial for exhibit in exhibits):
        raise BenchError(f"None of these games has a place for {', '.join(names)}. Try --test all.")
    return Hearing("tests", exhibits, lambda verdicts: summaries.trial_tables(exhibits, verdicts, trials))


def comparing(choice: Choice, earlier: Path) -> Hearing:
    """Each version is judged alone, among the others, so the judge cannot know that there is a pair."""
    before, after = (_by_case(folder, choice.track) for folder in (earlier, choice.folder))
    if all((folder / GAME_FILE).is_file() for folder in (earlier, choice.folder)):
        # Two single games are a pair, whatever their cases are called.
        case = next(iter(after), ("", ""))[0]
        before = {(case, track): subject for (_, track), subject in before.items()}
    paired = sample_cases([after[key] for key in after if key in before], choice.cases, choice.seed)
    if not paired:
        raise BenchError(
            f"{earlier} and {choice.folder} have no case in common. Games are paired by case id."
        )
    olds = list(exhibits_of(_named(before[s.case, s.track], "before") for s in paired))
    news = list(exhibits_of(_named(subject, "after") for subject in paired))
    pairs = [(old.content, new.content) for old, new in zip(olds, news, strict=True)]

    def summarise(verdicts: summaries.Verdicts) -> list[Table]:
        return [summaries.comparison_table([(verdicts[old], verdicts[new]) for old, new in pairs])]

    notes = []
    if alone := sorted(f"{case} ({track})" for case, track in before.keys() ^ after.keys()):
        notes.append(f"In only one folder, and left out ({len(alone)}): {', '.join(alone[:_NAMES_SHOWN])}.")
    if same := sum(old == new for old, new in pairs):
        notes.append(f"Unchanged, so judged once and counted as no change: {same} of {len(pairs)} pairs.")
    return Hearing("comparison", [*olds, *news], summarise, notes)


def _named(subject: Subject, side: str) -> Subject:
    return Subject(side, subject.case, subject.track, subject.file)


def _by_case(folder: Path, track: Track | None) -> dict[tuple[str, str], Subject]:
    if is_run(folder):
        raise BenchError(f"{folder} is a run. To compare its authors, judge it and then use `bench report`.")
    found: dict[tuple[str, str], Subject] = {}
    for subject in find_subjects(folder, track):
        other = found.setdefault((subject.case, subject.track), subject)
        if other != subject:
            raise BenchError(
                f'{other.file} and {subject.file} are both of the case "{subject.case}", so neither can be '
                "paired. Move one away, or compare single games."
            )
    return found
