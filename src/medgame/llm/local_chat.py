"""A request and its reply as tokens. Training and `local:` share this, so a model meets what it learned."""

import re
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from transformers import AutoConfig, AutoTokenizer

from medgame.llm.errors import ModelUnavailable

_UNSTATED_CONTEXT = 32_768


def unloadable(name: str, error: Exception) -> ModelUnavailable:
    if "trust_remote_code" in str(error):
        return ModelUnavailable(
            f"{name} needs code of its own, which MedGame never runs. Serve it with vLLM, and use openai:."
        )
    return ModelUnavailable(f"{name} cannot be loaded: {' '.join(str(error).split())[:400]}")


class Chat:
    def __init__(self, folder: Path, name: str) -> None:
        try:
            config = AutoConfig.from_pretrained(folder, trust_remote_code=False).get_text_config()
            self.tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        except Exception as error:  # A damaged file raises whatever its parser does.
            raise unloadable(name, error) from None
        if not self.tokenizer.chat_template:
            raise ModelUnavailable(f"{name} has no chat template. Choose an instruction-tuned model.")
        self.context: int = getattr(config, "max_position_embeddings", None) or _UNSTATED_CONTEXT
        self._name = name
        controls = [token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special]
        self._control = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    def prompt_tokens(self, instructions: str, prompt: str) -> list[int]:
        return self._tokens(self._text(instructions, prompt))

    def reply_tokens(self, instructions: str, prompt: str, reply: str) -> list[int]:
        """What follows the prompt's tokens, up to the token that ends the turn."""
        opening, whole = self._text(instructions, prompt), self._text(instructions, prompt, reply)
        # A template may put an empty reasoning block before the reply, which the model must then write.
        fits = whole.startswith(opening)
        return self._tokens(whole[len(opening) :].rstrip() if fits else reply + self.tokenizer.eos_token)

    def _text(self, instructions: str, prompt: str, reply: str | None = None) -> str:
        turns = {"system": instructions, "user": prompt, "assistant": reply}
        messages = [
            {"role": role, "content": self._inert(text)} for role, text in turns.items() if text is not None
        ]
        try:
            return str(
                self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=not reply)
            )
        except TemplateError as error:
            raise ModelUnavailable(f"The chat template of {self._name} refused a request: {error}") from None

    def _inert(self, text: str) -> str:
        """A report that spells a control token, such as the end of a turn, must stay text."""
        return self._control.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)

    def _tokens(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])
