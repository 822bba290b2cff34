"""Asking until a reply is usable: the same for every kind of model."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic

from medgame.llm.errors import BadReply, PromptTooLong
from medgame.llm.message import Message, first_message
from medgame.llm.replies import Completion, Reading, read_reply
from medgame.llm.request import Model, Request, T, Usage

FOLLOW_UPS = 2
_FAULTS_SHOWN = 5


@dataclass(frozen=True)
class Try(Generic[T]):
    """One reply to a request. `faults` are the schema's or, if it fits the schema, the request's own."""

    completion: Completion
    reading: Reading[T]
    faults: list[str]


def read_try(completion: Completion, request: Request[T]) -> Try[T]:
    reading = read_reply(completion, request.reply)
    return Try(completion, reading, reading.faults if reading.value is None else request.check(reading.value))


def best_try(tries: list[Try[T]]) -> Try[T]:
    return min(reversed(tries), key=lambda tried: (tried.reading.value is None, len(tried.faults)))


_watched: ContextVar[list[Try[Any]]] = ContextVar("watched")


@contextmanager
def watching_tries() -> Iterator[list[Try[Any]]]:
    """Collect every try that this task's `ask` reads, from the cache or not. Other tasks' are not seen."""
    token = _watched.set([])
    try:
        yield _watched.get()
    finally:
        _watched.reset(token)


class Asker(ABC):
    """A `Model`, given a way to get the text of one reply."""

    def __init__(self, name: str, *, leaves_machine: bool) -> None:
        self.name = name
        self.leaves_machine = leaves_machine
        self.usage = Usage()

    @abstractmethod
    async def reply_to(self, message: Message) -> Completion: ...

    @abstractmethod
    def give_up(self, messages: list[Message], last: Completion) -> str:
        """Note that these tries at one request all failed, and return the user's next step."""

    async def ask(self, request: Request[T]) -> T:
        first = first_message(request)
        sent, completion = [first], await self.reply_to(first)
        tries: list[Try[T]] = []
        no_room = []
        while True:
            tries.append(tried := read_try(completion, request))
            _watched.get([]).append(tried)
            if tried.reading.value is not None and not tried.faults:
                return tried.reading.value
            if len(tries) > FOLLOW_UPS:
                break
            follow_up = first.follow_up(tried.reading.text, tried.faults, len(tries) + 1)
            try:
                completion = await self.reply_to(follow_up)
            except PromptTooLong as error:
                no_room = [f"A follow-up did not fit. {error}"]
                break
            sent.append(follow_up)
        best = best_try(tries)
        lines = [
            f'{self.name} gave no usable reply to the "{request.name}" request:',
            *(f"  {fault}" for fault in best.faults[:_FAULTS_SHOWN]),
            *no_room,
            self.give_up(sent, completion),
        ]
        raise BadReply("\n".join(lines), best.faults, best.reading.value)


async def best_reply(model: Model, request: Request[T]) -> T:
    """Return the model's least faulty try. Whatever is still wrong with it, later checks report."""
    try:
        return await model.ask(request)
    except BadReply as error:
        if isinstance(error.best, request.reply):
            return error.best
        raise
