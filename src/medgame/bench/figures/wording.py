"""The report's explanations."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def _wording() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))


def say(name: str, **values: object) -> str:
    return " ".join(_wording()[name].split()).format(**values)
