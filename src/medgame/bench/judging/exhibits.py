"""A game as it is put to the judge: as it stands, or changed by a test."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from medgame.bench.judging.subjects import Subject, content_of
from medgame.bench.judging.trials import Trial, changed
from medgame.errors import GameError
from medgame.story.game import Game
from medgame.story.game_file import load_game


@dataclass(frozen=True)
class Exhibit:
    subject: Subject
    content: str
    trial: Trial | None = None
    seed: int = 0
    change: str = ""

    def game(self) -> Game:
        """Read again when it is needed, so that a large run is never in memory at once."""
        game = load_game(self.subject.file)
        content = content_of(game, self.subject.track)
        if self.trial and (made := changed(game, self.trial, self.seed)):
            game, content, _ = made
        if content != self.content:
            raise GameError(f"{self.subject.file} changed while it was judged. Run the same command again.")
        return game


def exhibits_of(
    subjects: Iterable[Subject], trials: Collection[Trial] = (), seed: int = 0
) -> Iterator[Exhibit]:
    for subject in subjects:
        game = load_game(subject.file)
        yield Exhibit(subject, content_of(game, subject.track))
        for trial in trials:
            if trial.track == subject.track and (made := changed(game, trial, seed)):
                yield Exhibit(subject, made[1], trial, seed, made[2])
