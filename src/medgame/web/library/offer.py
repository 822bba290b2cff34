"""The models and tools that the server's environment allows. A form only ever names one by its key.

Addresses and keys come from each provider's own variables, in the process that does the work.
"""

import os
import shutil
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import PurePath

from medgame.errors import MedGameError
from medgame.story.plan import Medium

OFFLINE = "offline"
BUILTIN = "builtin"
MODELS = "MEDGAME_STUDIO_MODELS"
TOOLS: dict[Medium, str] = {
    "images": "MEDGAME_STUDIO_IMAGES",
    "speech": "MEDGAME_STUDIO_SPEECH",
    "video": "MEDGAME_STUDIO_VIDEO",
}
_BUILTIN_LABELS = {
    "images": "Built-in drawings",
    "speech": "Built-in voices",
    "video": "Built-in camera",
}
_BUILTIN_NEEDS = {"speech": "piper", "video": "resvg_py"}


@dataclass(frozen=True)
class Offered:
    key: str
    """What a form and a job hold. It has no path in it."""
    label: str
    spec: str
    """As `--model` or `--image-tool` takes it."""


def models() -> list[Offered]:
    """The language models, the default first. `exchange:` needs files carried by hand, so it is left out."""
    specs = _listed(MODELS) or _listed("MEDGAME_MODEL")
    return [_offered(spec) for spec in specs if _provider(spec) not in (OFFLINE, "exchange")]


def designers() -> list[Offered]:
    return [*models(), Offered(OFFLINE, "Built-in designer (no model, English only)", OFFLINE)]


def tools(medium: Medium) -> list[Offered]:
    needs = _BUILTIN_NEEDS.get(medium)
    installed = not needs or (find_spec(needs) and shutil.which("ffmpeg"))
    builtin = [Offered(BUILTIN, _BUILTIN_LABELS[medium], BUILTIN)] if installed else []
    return [*builtin, *(_offered(spec) for spec in _listed(TOOLS[medium]) if spec != BUILTIN)]


def spec_of(key: str, offered: list[Offered]) -> str:
    """The offer may have changed since the form was sent, and a worker may have another."""
    for choice in offered:
        if choice.key == key:
            return choice.spec
    raise MedGameError(f"The server no longer offers {key}. Choose another, or tell whoever runs it.")


def left_out() -> list[str]:
    """What to tell whoever starts the server about models that were named but are not offered."""
    if any(_provider(spec) == "exchange" for spec in _listed(MODELS) or _listed("MEDGAME_MODEL")):
        return ["The Studio does not offer exchange:. Use it with `medgame make`, then upload the game."]
    return []


def _listed(variable: str) -> list[str]:
    specs = (spec.strip() for spec in os.environ.get(variable, "").strip().strip("\"'").split(","))
    return list(dict.fromkeys(filter(None, specs)))


def _provider(spec: str) -> str:
    return spec.partition(":")[0].strip().lower()


def _offered(spec: str) -> Offered:
    name = f"local:{PurePath(spec.partition(':')[2]).name}" if _provider(spec) == "local" else spec
    return Offered(name, name, spec)
