"""Getting a response out of a server: a bounded number at once, with patience for its limits."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from pydantic_ai.exceptions import ModelRateLimitError
from pydantic_ai.messages import ModelResponse

from medgame.llm import pacing
from medgame.llm.client import Client
from medgame.llm.endpoint import Endpoint
from medgame.llm.errors import ModelUnavailable
from medgame.llm.failures import diagnose, quote, refuses_output_limit, refuses_strict_mode
from medgame.llm.message import Message
from medgame.llm.truncation import require_whole_prompt

FIRST_WAIT = 1.0
LONGEST_WAIT = 300.0


@dataclass(frozen=True)
class Answer:
    response: ModelResponse
    constrained: bool
    seconds: float
    """Of the request that succeeded, without any wait before it."""


class Caller:
    def __init__(
        self,
        endpoint: Endpoint,
        concurrency: int,
        timeout: float,
        notify: Callable[[str], None],
        constrained: bool,
    ) -> None:
        self._client = Client(endpoint, timeout, notify)
        self._endpoint = endpoint
        self._timeout = timeout
        self._notify = notify
        self._slots = asyncio.Semaphore(concurrency)
        self._resume_at = 0.0
        self._output_limit = endpoint.provider.output_limit
        self._strict = constrained

    async def call(self, message: Message) -> Answer:
        failures: Counter[str] = Counter()
        async with self._slots:
            while True:
                while (pause := self._resume_at - time.monotonic()) > 0:
                    await asyncio.sleep(pause)
                if pacing.shared:
                    await pacing.shared.turn(self._endpoint.origin)
                limit, strict = self._output_limit, self._strict
                try:
                    sent = time.monotonic()
                    response = await self._client.send(message, limit, strict)
                    return Answer(response, strict, time.monotonic() - sent)
                except Exception as error:  # An SDK meets a response of the wrong shape with any error.
                    if limit and refuses_output_limit(error):
                        # With none, the server allows what is left of its context.
                        self._output_limit = None
                    elif strict and refuses_strict_mode(error):
                        self._leave_strict_mode()
                    else:
                        await self._wait_or_raise(error, failures)

    async def require_whole_prompt(self, message: Message, response: ModelResponse) -> None:
        await require_whole_prompt(message, response.usage, self._endpoint, self._client)

    async def close(self) -> None:
        await self._client.close()

    def _leave_strict_mode(self) -> None:
        if self._strict:
            self._notify(
                f"{self._endpoint.name} cannot enforce a schema. Its replies are still checked against it."
            )
        self._strict = False

    async def _wait_or_raise(self, error: Exception, failures: Counter[str]) -> None:
        failure = diagnose(error, self._endpoint, self._timeout)
        failures[failure.cause] += 1
        tried = failures[failure.cause]
        asked = getattr(error, "retry_after", None)
        wait = FIRST_WAIT * 2 ** (tried - 1) * random.uniform(0.75, 1.25) if asked is None else asked
        if tried >= failure.tries or wait > LONGEST_WAIT:
            delay = f" It asks for a wait of {wait / 60:.0f} minutes." if wait > LONGEST_WAIT else ""
            kind = ModelUnavailable if delay else failure.error
            # No cause is chained, since a traceback would print the server's words with any key in them.
            raise kind(
                f"{failure.cause}{delay} {failure.next_step}\n  Detail: {quote(error, self._endpoint)}"
            ) from None
        self._notify(f"{failure.cause} Trying again in {wait:.0f} s.")
        if isinstance(error, ModelRateLimitError):
            self._resume_at = max(self._resume_at, time.monotonic() + wait)
            if pacing.shared:
                await pacing.shared.hold(self._endpoint.origin, wait)
        await asyncio.sleep(wait)
