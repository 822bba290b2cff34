"""Lists whose rows a teacher can add, remove and move. A list is posted as the keys of its rows, in order."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.http import QueryDict

P = TypeVar("P")
R = TypeVar("R")
BLANK = "__row__"
"""The key in the template from which the page makes new rows."""
_NEW = re.compile(r"new[0-9]{1,20}")


@dataclass(frozen=True)
class RowList(Generic[R]):
    name: str
    rows: list[R]

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)


class Rows(Generic[P, R]):
    """Lists between which a row can move. A row's key is its place in the revision being edited."""

    def __init__(
        self,
        data: QueryDict | None,
        lists: Mapping[str, Sequence[P]],
        make: Callable[[P | None, QueryDict | None, str], R],
    ) -> None:
        self._data, self._make = data, make
        self._keys = {name: [f"{name}-{n}" for n in range(len(parts))] for name, parts in lists.items()}
        self._parts = {f"{name}-{n}": part for name, parts in lists.items() for n, part in enumerate(parts)}
        self._used: set[str] = set()

    def of(self, name: str) -> RowList[R]:
        keys = self._keys.get(name, []) if self._data is None else self._data.getlist(name)
        rows = []
        for key in keys:
            if key not in self._used and (key in self._parts or _NEW.fullmatch(key)):
                self._used.add(key)
                rows.append(self._make(self._parts.get(key), self._data, key))
        return RowList(name, rows)

    def blank(self) -> R:
        return self._make(None, None, BLANK)
