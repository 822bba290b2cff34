"""Counts of what was left out, and why."""

from collections import Counter

from medgame.training.examples import Remark

_DETAIL_SHOWN = 200


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def note(self, remark: Remark) -> None:
        self.counts[remark.reason] += 1
        self._first.setdefault(remark.reason, " ".join(remark.detail.split())[:_DETAIL_SHOWN])

    def lines(self) -> list[str]:
        return [
            f"{reason[0].upper()}{reason[1:]}: {count:,} (the first: {self._first[reason]})"
            for reason, count in self.counts.most_common()
        ]
