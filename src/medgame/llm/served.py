"""A model behind an API: the cache, the count of tokens, and replies that are bad despite their 200."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from medgame.llm.asking import Asker
from medgame.llm.cache import ReplyCache
from medgame.llm.endpoint import SHORTEST_KEY, Endpoint
from medgame.llm.errors import REFUSAL_ADVICE, BadReply
from medgame.llm.message import Message
from medgame.llm.replies import Completion

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelResponse

    from medgame.llm.caller import Caller

_PADDING = 100


class Served(Asker):
    def __init__(
        self,
        endpoint: Endpoint,
        concurrency: int,
        timeout: float,
        notify: Callable[[str], None],
        constrained: bool = True,
    ) -> None:
        """Unless `constrained`, the server is not asked to hold its output to the schema."""
        super().__init__(endpoint.name, leaves_machine=endpoint.leaves_machine)
        self._endpoint = endpoint
        self._calling = (concurrency, timeout, notify, constrained)
        self._caller: Caller | None = None
        self._cache = ReplyCache(endpoint.name, endpoint.url + ("" if constrained else "#prompted"))
        self._unusable: list[Message] = []

    async def reply_to(self, message: Message) -> Completion:
        if cached := self._cache.get(message):
            self.usage.cached += 1
            return cached
        if self._caller is None:
            from medgame.llm.caller import Caller

            self._caller = Caller(self._endpoint, *self._calling)
        answer = await self._caller.call(message)
        response = answer.response
        self.usage.requests += 1
        self.usage.input_tokens += response.usage.input_tokens
        self.usage.output_tokens += response.usage.output_tokens
        await self._caller.require_whole_prompt(message, response)
        completion = self._completion(message, response).model_copy(
            update={
                "constrained": answer.constrained,
                "input_tokens": response.usage.input_tokens,
                "output_tokens": response.usage.output_tokens,
                "seconds": answer.seconds,
            }
        )
        self._cache.put(message, completion)
        return completion

    def give_up(self, messages: list[Message], last: Completion) -> str:
        self._unusable += messages
        if last.stopped == "limit":
            return self._endpoint.provider.more_context
        return "Run the same command to ask afresh, or choose a stronger model."

    def forget_unusable(self) -> None:
        """Or the cache would replay the same failure for ever."""
        for message in self._unusable:
            self._cache.forget(message)

    async def aclose(self) -> None:
        if self._caller:
            await self._caller.close()

    def _completion(self, message: Message, response: "ModelResponse") -> Completion:
        # Half of a surrogate pair cannot be written to any file.
        text = self._endpoint.redact((response.text or "").encode(errors="replace").decode(), SHORTEST_KEY)
        if response.finish_reason == "content_filter":
            details = response.provider_details or {}
            reason = self._endpoint.redact(
                str(details.get("refusal") or text or details.get("finish_reason") or "")
            )
            cause = f'{self.name} refused the "{message.name}" request' + (
                f": {reason[:300]!r}." if reason else "."
            )
            raise BadReply(f"{cause} {REFUSAL_ADVICE}", [cause])
        if response.finish_reason != "length":
            return Completion(text=text)
        padded = len(text) - len(text.rstrip()) >= _PADDING
        return Completion(text=text.rstrip(), stopped="padding" if padded else "limit")
