"""Where the weights of `local:PATH` are, and what tells them from all others. It needs no torch."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from medgame.llm.errors import ModelUnavailable
from medgame.llm.message import digest

ADAPTER_CONFIG = "adapter_config.json"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
# Neither code nor pickles, which can run code too.
_WANTED = ["*.json", "*.safetensors", "*.jinja", "*.txt", "*.model"]
_UNWANTED = ["*/*", "consolidated*"]


@dataclass(frozen=True)
class Stored:
    """A folder of weights as it was when it was found. Training it again makes it another."""

    folder: Path
    identity: str
    revision: str | None = None
    """The commit, if it came from the Hub."""


@dataclass(frozen=True)
class Weights:
    base: Stored
    adapter: Stored | None = None

    @property
    def identity(self) -> str:
        return digest(self.base.identity, self.adapter.identity if self.adapter else "")


def require_extra(*modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ModelUnavailable(
            f"Training and local: models need {', '.join(missing)}. In MedGame's folder, run: "
            'pip install ".[train]"'
        )


def on_the_hub(path: str) -> bool:
    """A folder wins over a Hub model of the same name."""
    folder = Path(path).expanduser()
    if path and folder.is_dir():
        return False
    if _HUB_NAME.fullmatch(path) and not folder.exists():
        return True
    raise ModelUnavailable(
        f"{path!r} is neither a folder nor the name of a Hugging Face model, such as "
        "HuggingFaceTB/SmolLM2-135M-Instruct. For a GGUF file, use llama.cpp or Ollama."
    )


def find_weights(path: str) -> Weights:
    """A model from the Hub is downloaded, once, and so is an adapter's base."""
    found = _find(path, None)
    config = found.folder / ADAPTER_CONFIG
    if not config.is_file():
        return Weights(_a_model(found, path))
    try:
        settings = json.loads(config.read_bytes())
        base, revision = str(settings["base_model_name_or_path"]), settings.get("revision")
    except (ValueError, KeyError, TypeError):
        raise ModelUnavailable(f"{config} is damaged: it does not name a base model.") from None
    try:
        return Weights(_a_model(_find(base, revision), base), found)
    except ModelUnavailable as error:
        raise ModelUnavailable(f"The base model that {config} names cannot be opened. {error}") from None


def _a_model(found: Stored, path: str) -> Stored:
    if not (found.folder / "config.json").is_file():
        raise ModelUnavailable(
            f"{path} is no model: it has no config.json. If its training was stopped, run the same "
            "`medgame train fit` again, or name one of its checkpoints."
        )
    return found


def _find(path: str, revision: str | None) -> Stored:
    if on_the_hub(path):
        folder = _download(path, revision)
        return Stored(folder, digest(path, folder.name), folder.name)
    folder = Path(path).expanduser().resolve()
    files = sorted(file for pattern in _WANTED for file in folder.glob(pattern))
    # Hashing a large model's content would take minutes.
    stamps = [f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files]
    return Stored(folder, digest(*stamps))


@cache
def _download(name: str, revision: str | None) -> Path:
    """A model that is here already is not looked up again, so its weights stay the same from run to run."""
    from huggingface_hub import snapshot_download

    fetch = partial(
        snapshot_download, name, revision=revision, allow_patterns=_WANTED, ignore_patterns=_UNWANTED
    )
    with suppress(FileNotFoundError, ValueError):
        folder = Path(str(fetch(local_files_only=True)))
        if any(folder.glob("*.safetensors")):
            return folder
    try:
        return Path(str(fetch()))
    except Exception as error:  # The Hub's client raises its own errors, its transport's and the disk's.
        raise ModelUnavailable(
            f"There is no folder {name}, and Hugging Face gave no model of that name. A gated model needs "
            f"HF_TOKEN.\n  Detail: {' '.join(str(error).split())[:300]}"
        ) from None
