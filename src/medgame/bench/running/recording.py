"""Keeping every try that a model makes at one case."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from medgame.bench.runs import Cost, OutputMode, StoredRequest, StoredTry
from medgame.errors import ModelError
from medgame.llm import AwaitingReplies, BadReply, Model, Request
from medgame.llm.asking import Try, best_try, watching_tries
from medgame.llm.message import first_message
from medgame.llm.request import T

N = TypeVar("N", int, float)


@dataclass(frozen=True)
class Asked:
    """A request that the provider's safety filter refused has no try."""

    request: Request[Any]
    tries: list[Try[Any]]
    failure: BadReply | None

    @property
    def stage(self) -> str:
        return self.request.name.partition("-")[0]

    @property
    def first(self) -> Try[Any] | None:
        return self.tries[0] if self.tries else None

    @property
    def kept(self) -> Try[Any] | None:
        """The try that the pipeline went on with."""
        return best_try(self.tries) if self.tries else None

    def stored(self) -> StoredRequest:
        message = first_message(self.request)
        return StoredRequest(
            name=message.name,
            instructions=message.instructions,
            prompt=message.prompt,
            tries=[StoredTry(text=tried.completion.text, faults=tried.faults) for tried in self.tries],
            accepted=None if self.failure else self.tries[-1].reading.text,
        )


class Recorder:
    """A `Model` that asks another, and never asks it the same thing twice."""

    def __init__(self, model: Model) -> None:
        self.name, self.usage, self.leaves_machine = model.name, model.usage, model.leaves_machine
        self._model = model
        self._asked: dict[str, Asked] = {}
        self.awaited: dict[Path, str] = {}
        self.outage: ModelError | None = None
        """A fault of the provider, which says nothing of the model."""

    @property
    def asked(self) -> list[Asked]:
        return list(self._asked.values())

    async def ask(self, request: Request[T]) -> T:
        key = first_message(request).digest
        if key not in self._asked:
            self._asked[key] = await self._record(request)
        asked = self._asked[key]
        if asked.failure:
            raise asked.failure
        value: T = asked.tries[-1].reading.value  # type: ignore[assignment]
        return value

    async def _record(self, request: Request[T]) -> Asked:
        with watching_tries() as tries:
            try:
                await self._model.ask(request)
            except BadReply as failure:
                return Asked(request, tries, failure)
            except AwaitingReplies as waiting:
                self.awaited |= dict.fromkeys(waiting.files, "") | waiting.reasons
                raise
            except ModelError as outage:
                self.outage = outage
                raise
        return Asked(request, tries, None)

    def output_mode(self) -> OutputMode:
        held = any(tried.completion.constrained for asked in self.asked for tried in asked.tries)
        return "constrained" if held else "prompted"

    def cost(self, seconds: float) -> Cost:
        written = [tried.completion for asked in self.asked for tried in asked.tries]
        model_seconds = _total([completion.seconds for completion in written])
        return Cost(
            replies=len(written),
            input_tokens=_total([completion.input_tokens for completion in written]),
            output_tokens=_total([completion.output_tokens for completion in written]),
            model_seconds=model_seconds,
            seconds=None if self.usage.cached or model_seconds is None else seconds,
        )


def _total(values: list[N | None]) -> N | None:
    known = [value for value in values if value is not None]
    return sum(known) if known and len(known) == len(values) else None
