"""Weights in this process's memory. Adapters share their base, and replies are written one at a time."""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM, GenerationConfig
from transformers.utils import logging

from medgame.errors import ModelError
from medgame.llm.errors import ModelUnavailable, PromptTooLong
from medgame.llm.local_chat import Chat, unloadable
from medgame.llm.local_files import Stored, Weights
from medgame.llm.message import Message
from medgame.llm.replies import Completion

_SHORTEST_REPLY = 128
_LOOP_TURNS, _SHORTEST_LOOP, _LONGEST_TURN = 4, 128, 256
_BASES_KEPT = 2
"""One for the Designer and one for the Director."""
_IN_USE = threading.Lock()


def load_base(stored: Stored, name: str, **placement: object) -> Any:
    """On a CPU, half precision is many times slower than full."""
    logging.disable_progress_bar()
    try:
        return AutoModelForCausalLM.from_pretrained(
            stored.folder,
            dtype="auto" if torch.accelerator.is_available() else torch.float32,
            trust_remote_code=False,
            use_safetensors=True,
            **placement,
        )
    except Exception as error:
        raise unloadable(name, error) from None


def write(
    weights: Weights, name: str, message: Message, longest: int, timeout: float, unwanted: Callable[[], bool]
) -> Completion | None:
    """The likeliest reply, with nothing to hold it to the schema. None if it became `unwanted`."""
    with _IN_USE:
        if unwanted():
            return None
        engine = _engine(weights.base)
        prompt = engine.prompt_tokens(name, message)
        engine.load(name, weights.adapter)
        started = time.monotonic()
        deadline = started + timeout
        reply = engine.continuation(
            prompt, weights.adapter, longest, lambda: unwanted() or time.monotonic() > deadline
        )
        ended = reply[-1] in engine.ends
        if unwanted():
            return None
        if not ended and time.monotonic() > deadline:
            raise ModelError(
                f'{name} did not finish the "{message.name}" request in {timeout:.0f} s. Raise --timeout.'
            )
        return Completion(
            text=engine.chat.tokenizer.decode(reply, skip_special_tokens=True),
            stopped=None if ended else "limit",
            input_tokens=len(prompt),
            output_tokens=len(reply),
            seconds=time.monotonic() - started,
        )


def looping(tokens: list[int]) -> bool:
    """A small model that starts to repeat itself would go on until its context was full."""
    for turn in range(1, _LONGEST_TURN + 1):
        tail = max(turn * _LOOP_TURNS, _SHORTEST_LOOP)
        if tail <= len(tokens) and tokens[-tail:-turn] == tokens[turn - tail :]:
            return True
    return False


class _Engine:
    def __init__(self, base: Stored) -> None:
        self._base = base
        self._model: Any = None
        self._chat: Chat | None = None
        self.ends: list[int] = []

    @property
    def chat(self) -> Chat:
        assert self._chat
        return self._chat

    def prompt_tokens(self, name: str, message: Message) -> list[int]:
        self._chat = self._chat or Chat(self._base.folder, name)
        tokens = self.chat.prompt_tokens(message.instructions, message.prompt)
        if len(tokens) + _SHORTEST_REPLY > self.chat.context:
            raise PromptTooLong(
                f'The "{message.name}" request takes {len(tokens):,} tokens, and {name} holds only '
                f"{self.chat.context:,} with its reply. Nothing was cut. Choose a model with more context."
            )
        return tokens

    def load(self, name: str, adapter: Stored | None) -> None:
        if self._model is None:
            self._model = load_base(self._base, name, device_map="auto")
            ends = self._model.generation_config.eos_token_id
            ends = [*(ends if isinstance(ends, list) else [ends]), self.chat.tokenizer.eos_token_id]
            self.ends = [token for token in ends if token is not None]
            # A model's own settings may ask for sampling or penalties.
            self._model.generation_config = GenerationConfig(
                eos_token_id=self.ends, pad_token_id=self.ends[0]
            )
        if adapter is None or adapter.identity in getattr(self._model, "peft_config", ()):
            return
        if not (adapter.folder / "adapter_model.safetensors").is_file():
            raise ModelUnavailable(f"{name} has no adapter_model.safetensors.")
        try:
            if isinstance(self._model, PeftModel):
                self._model.load_adapter(str(adapter.folder), adapter.identity)
            else:
                self._model = PeftModel.from_pretrained(self._model, str(adapter.folder), adapter.identity)
        except Exception as error:
            # The base may be left with half an adapter in it.
            self._model = None
            raise unloadable(name, error) from None

    def continuation(
        self, prompt: list[int], adapter: Stored | None, longest: int, stop: Callable[[], bool]
    ) -> list[int]:
        def stopping(tokens: Any, _scores: object, **_: object) -> Any:
            done = stop() or looping(tokens[0, len(prompt) :].tolist())
            return torch.tensor([done], device=tokens.device)

        if adapter:
            self._model.set_adapter(adapter.identity, inference_mode=True)
        bare = adapter is None and isinstance(self._model, PeftModel)
        tokens = torch.tensor([prompt], device=self._model.device)
        try:
            with self._model.disable_adapter() if bare else nullcontext():
                written = self._model.generate(
                    input_ids=tokens,
                    attention_mask=torch.ones_like(tokens),
                    max_new_tokens=min(self.chat.context - len(prompt), longest),
                    stopping_criteria=[stopping],
                )
        except torch.OutOfMemoryError:
            raise ModelError(f"The GPU ran out of memory on a request of {len(prompt):,} tokens.") from None
        return list(written[0, len(prompt) :].tolist())


@lru_cache(_BASES_KEPT)
def _engine(base: Stored) -> _Engine:
    return _Engine(base)
