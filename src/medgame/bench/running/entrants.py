"""Who is to be run: each model with each method, on each track."""

import asyncio
import hashlib
import platform
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from pydantic import BaseModel

from medgame.bench.runs import AUTHOR_FILE, Author, OutputMode, Track, author_folder, read_authors
from medgame.bench.stored import BenchError, write_record
from medgame.llm import Model, open_model
from medgame.llm.local import local_path
from medgame.llm.local_files import find_weights
from medgame.pipeline import Settings
from medgame.pipeline.settings import OFFLINE
from medgame.story.game import Method

_PROMPTS = {"narrative": "medgame.designer.model", "direction": "medgame.director"}
_OURS = ("medgame", "prompts")
_NEVER_CONSTRAINED = ("exchange", "local")


@dataclass(frozen=True)
class Wishes:
    """`settings` holds what all the models share."""

    models: list[str]
    methods: list[Method]
    tracks: list[Track]
    settings: Settings
    output_mode: OutputMode = "constrained"
    storylines: Path | None = None


class Entrant(BaseModel):
    """An author, and how to reach its model. That may hold an address or a folder, so no run stores it."""

    author: Author
    settings: Settings
    leaves_machine: bool = False

    @property
    def provider(self) -> str:
        return _provider(self.settings.model)

    def open(self, case_id: str) -> AbstractAsyncContextManager[Model] | None:
        settings, author, spec = self.settings, self.author, self.settings.model
        if spec == OFFLINE:
            return None
        if self.provider == "exchange":
            spec = f"{spec}/{author.track}-{author.method}/{case_id}"
        return open_model(
            spec,
            settings.base_url,
            settings.concurrency,
            settings.timeout,
            job=case_id,
            constrained=author.output_mode == "constrained",
        )


def entrants_of(wishes: Wishes) -> list[Entrant]:
    """Raise if a model is misnamed or lacks its key, before anything is asked of any."""
    specs = list(dict.fromkeys(map(_anchored, wishes.models)))
    providers = [
        provider for spec in specs if (provider := _provider(spec)) not in (OFFLINE, *_NEVER_CONSTRAINED)
    ]
    if wishes.settings.base_url and not providers:
        raise BenchError("--base-url needs a model. Name one, as in --model openai:NAME.")
    # The address is for one provider, and must not be sent another's key.
    addressed = "openai" if "openai" in providers else next(iter(providers), None)
    entrants: list[Entrant] = []
    for spec in specs:
        base_url = wishes.settings.base_url if _provider(spec) == addressed else None
        entrants += _entrants(
            wishes, wishes.settings.model_copy(update={"model": spec, "base_url": base_url})
        )
    places = [f"{entrant.author.track}/{entrant.author.name}".casefold() for entrant in entrants]
    if shared := next((place for place in places if places.count(place) > 1), None):
        raise BenchError(f"Two of the models would both be kept in {shared}. Give their folders other names.")
    # A Director may be given the storylines that this same command writes.
    return sorted(entrants, key=lambda entrant: entrant.author.track == "direction")


def _entrants(wishes: Wishes, settings: Settings) -> Iterator[Entrant]:
    provider = _provider(settings.model)
    model, leaves_machine = (OFFLINE, False) if provider == OFFLINE else asyncio.run(_probe(settings))
    if provider == "exchange":
        model = f"exchange:{Path(settings.model.partition(':')[2]).name}"
    mode: OutputMode = "prompted" if provider in _NEVER_CONSTRAINED else wishes.output_mode
    suffix = ".prompted" if mode == "prompted" and provider not in _NEVER_CONSTRAINED else ""
    versions = {"medgame": version("medgame"), "python": platform.python_version()}
    if (path := local_path(settings.model)) is not None:
        versions["weights"] = find_weights(path).identity[:12]
    for track in dict.fromkeys(wishes.tracks):
        given: dict[str, str | int] = (
            {"storylines": _name_of(wishes.storylines)} if track == "direction" else {}
        )
        if provider == OFFLINE:
            author = Author(name=OFFLINE, track=track, model=OFFLINE, settings=given, versions=versions)
            yield Entrant(author=author, settings=settings)
            continue
        for method in dict.fromkeys(wishes.methods):
            critiqued = track == "narrative" and method == "staged"
            author = Author(
                name=f"{re.sub(r'[^A-Za-z0-9._]+', '-', model)[:80]}.{method}{suffix}",
                track=track,
                model=model,
                method=method,
                output_mode=mode,
                settings={"repairs": settings.repairs} if critiqued else given,
                versions=versions | {"prompts": _prompts_digest(track)},
            )
            own = settings.model_copy(update={"method": method})
            yield Entrant(author=author, settings=own, leaves_machine=leaves_machine)


def enrol(authors: list[Author], run: Path, notify: Callable[[str], None]) -> None:
    """Record each new author. One that is there already must be the same, or its results would be mixed."""
    earlier = {(author.track, author.name): author for author in read_authors(run)}
    given = {author.settings.get("storylines") for author in [*earlier.values(), *authors]} - {None}
    if len(given) > 1:
        raise BenchError(
            f"Every Director in {run} must be given the same storylines, and these differ: "
            f"{', '.join(sorted(map(str, given)))}. Change --storylines, or give -o another folder."
        )
    for author in authors:
        before, now = _traits(earlier.get((author.track, author.name), author)), _traits(author)
        if changed := [
            f"{name} was {before.get(name)}, and is {now[name]}"
            for name in now
            if before.get(name) != now[name]
        ]:
            raise BenchError(
                f"{author_folder(run, author)} holds results from other settings: {'; '.join(changed)}. "
                "Rename that folder to keep both in the run, or give -o another folder."
            )
    for author in authors:
        if (author.track, author.name) not in earlier:
            write_record(author, author_folder(run, author) / AUTHOR_FILE)
        elif any(earlier[author.track, author.name].versions.get(v) != author.versions.get(v) for v in _OURS):
            notify(f"Warning: {author_folder(run, author)} began with other prompts or another MedGame.")


def _traits(author: Author) -> dict[str, object]:
    weights = {"the weights' digest": author.versions.get("weights")}
    return {"the model": author.model, "the method": author.method, **author.settings, **weights}


async def _probe(settings: Settings) -> tuple[str, bool]:
    async with open_model(settings.model, settings.base_url) as model:
        return model.name, model.leaves_machine


def _provider(spec: str) -> str:
    return spec.partition(":")[0].strip().lower()


def _anchored(spec: str) -> str:
    """A worker may start in another folder."""
    provider, path = _provider(spec), spec.partition(":")[2].strip()
    if spec.strip().lower() in ("", OFFLINE):
        return OFFLINE
    if path and (provider == "exchange" or (provider == "local" and Path(path).expanduser().is_dir())):
        return f"{provider}:{Path(path).expanduser().resolve()}"
    return spec


def _name_of(storylines: Path | None) -> str:
    return storylines.resolve().name if storylines else OFFLINE


def _prompts_digest(track: Track) -> str:
    found = [file for file in (files(_PROMPTS[track]) / "prompts").iterdir() if file.is_file()]
    texts = [file.read_text("utf-8") for file in sorted(found, key=lambda file: file.name)]
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
