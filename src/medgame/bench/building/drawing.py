"""Choosing the same number of cases from each specialty, and a side of the split for each."""

from collections import Counter
from collections.abc import Iterable, Sequence

from medgame.bench.building.shuffling import rank
from medgame.bench.cases import BenchCase, Split, article_of
from medgame.clinical.specialty import SPECIALTIES

_ONE_TEST_CASE_IN = 5


def held_out(per_specialty: int) -> int:
    return max(round(per_specialty / _ONE_TEST_CASE_IN), 1)


class Quotas:
    """The places that are left for each specialty on each side."""

    def __init__(self, per_specialty: int, allow_overlap: bool) -> None:
        # Where articles may overlap, sides are given out afterwards, by `split_by_patient`.
        test = 0 if allow_overlap else held_out(per_specialty)
        self._left: dict[Split, Counter[str]] = {
            "test": Counter(dict.fromkeys(SPECIALTIES, test)),
            "train": Counter(dict.fromkeys(SPECIALTIES, per_specialty - test)),
        }

    @property
    def full(self) -> bool:
        return not any(left.total() for left in self._left.values())

    def wants(self, specialty: str) -> bool:
        return any(left[specialty] for left in self._left.values())

    def place(self, specialties: Sequence[str]) -> list[Split | None]:
        """Put one article's patients on the side with room for most of them. None is a patient left out."""
        side = max(self._left, key=lambda side: (self._left[side] & Counter(specialties)).total())
        left = self._left[side]
        places: list[Split | None] = []
        for specialty in specialties:
            places.append(side if left[specialty] else None)
            left[specialty] = max(left[specialty] - 1, 0)
        return places


def largest_size(articles: Sequence[Sequence[str]], below: int, allow_overlap: bool) -> int:
    """The most for each specialty that these articles, given as their patients' specialties, can fill."""
    counts = Counter(specialty for article in articles for specialty in article)
    for size in range(min(below - 1, *(counts[specialty] for specialty in SPECIALTIES)), 0, -1):
        quotas = Quotas(size, allow_overlap)
        for article in articles:
            quotas.place(article)
        if quotas.full:
            return size
    return 0


def split_by_patient(cases: Iterable[BenchCase], per_specialty: int, seed: int) -> list[BenchCase]:
    """The paper's way, which may part an article's patients. Those that it parts are flagged."""
    taken: Counter[str] = Counter()
    sides: dict[str, set[Split]] = {}
    shuffled = sorted(cases, key=lambda case: rank(seed, f"side {case.id}"))
    for case in shuffled:
        taken[case.specialty] += 1
        case.split = "test" if taken[case.specialty] <= held_out(per_specialty) else "train"
        sides.setdefault(article_of(case.id), set()).add(case.split)
    for case in shuffled:
        case.overlap = len(sides[article_of(case.id)]) > 1
    return shuffled
