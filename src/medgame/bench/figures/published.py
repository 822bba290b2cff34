"""The paper's own figures."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Published:
    source: str
    caveat: str
    cases: int
    columns: list[str]
    rows: dict[str, list[str]]


def published() -> Published:
    data = tomllib.loads(files(__package__).joinpath("published.toml").read_text("utf-8"))
    return Published(**data | {"rows": {model: row.split() for model, row in data["rows"].items()}})
