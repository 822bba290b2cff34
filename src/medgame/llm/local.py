"""`local:PATH`: a Hugging Face model or adapter, run in this process. Importing this loads no torch."""

import asyncio
import threading
from functools import cached_property
from pathlib import Path

from medgame.llm.asking import Asker
from medgame.llm.cache import ReplyCache
from medgame.llm.local_files import Weights, find_weights, on_the_hub, require_extra
from medgame.llm.message import Message
from medgame.llm.replies import Completion

LONGEST_REPLY = 24_000
_TIMEOUT = 3600.0


def local_path(spec: str) -> str | None:
    """The PATH of `local:PATH`, or None for any other kind of model."""
    provider, _, path = spec.partition(":")
    return path.strip() if provider.strip().lower() == "local" else None


class Local(Asker):
    def __init__(self, path: str, timeout: float | None) -> None:
        require_extra("torch", "transformers", "peft", "accelerate")
        name = path if on_the_hub(path) else Path(path).expanduser().resolve().name
        super().__init__(f"local:{name}", leaves_machine=False)
        self.longest_reply = LONGEST_REPLY
        self._path = path
        self._timeout = timeout or _TIMEOUT
        self._turn = asyncio.Lock()

    @cached_property
    def _weights(self) -> Weights:
        return find_weights(self._path)

    async def reply_to(self, message: Message) -> Completion:
        cache = ReplyCache(f"local {self.longest_reply}", self._weights.identity)
        async with self._turn:
            if cached := cache.get(message):
                self.usage.cached += 1
                return cached
            from medgame.llm.local_engine import write

            # A thread cannot be cancelled, so it is told.
            unwanted = threading.Event()
            try:
                written = await asyncio.to_thread(
                    write,
                    self._weights,
                    self.name,
                    message,
                    self.longest_reply,
                    self._timeout,
                    unwanted.is_set,
                )
            finally:
                unwanted.set()
            assert written
            self.usage.requests += 1
            self.usage.input_tokens += written.input_tokens or 0
            self.usage.output_tokens += written.output_tokens or 0
            cache.put(message, written)
        return written

    def give_up(self, messages: list[Message], last: Completion) -> str:
        return "It would give the same reply again. Choose a stronger model, or fine-tune it: medgame train."
