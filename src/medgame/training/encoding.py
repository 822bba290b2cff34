"""Examples as tokens, with the loss on the reply alone. None is ever cut."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from medgame.llm.local_cases import CaseMark
from medgame.llm.local_chat import Chat
from medgame.training.adapter import Recipe
from medgame.training.examples import Example
from medgame.training.stages import TrainingError

NO_LOSS = -100
_SHOWN = 10


@dataclass
class Encoded:
    """Arrays, since a list takes eight times the memory and a paper's worth is 200 million tokens."""

    input_ids: list[NDArray[np.int32]] = field(default_factory=list)
    labels: list[NDArray[np.int32]] = field(default_factory=list)
    too_long: list[str] = field(default_factory=list)
    stages: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    cases: dict[tuple[str, ...], CaseMark] = field(default_factory=dict)
    digest: str = ""


def encode(examples: Iterable[Example], chat: Chat, recipe: Recipe) -> Encoded:
    most = min(recipe.max_tokens or chat.context, chat.context)
    encoded, content = Encoded(), hashlib.sha256()
    for example in examples:
        instructions, prompt, reply = example.texts
        asked = chat.prompt_tokens(instructions, prompt)
        answered = chat.reply_tokens(instructions, prompt, reply)
        if (length := len(asked) + len(answered)) > most:
            encoded.too_long.append(f"{example.case.id} {example.request}: {length:,} tokens")
            continue
        encoded.input_ids.append(np.array(asked + answered, np.int32))
        encoded.labels.append(np.array([NO_LOSS] * len(asked) + answered, np.int32))
        encoded.stages[example.stage] += 1
        encoded.sources[example.source] += 1
        encoded.cases[example.case.id, *example.case.sentences] = example.case
        content.update(example.model_dump_json(include={"messages"}).encode())
    encoded.digest = content.hexdigest()
    if encoded.too_long and not (recipe.skip_long and encoded.input_ids):
        limit = "the model's context" if most == chat.context else "--max-tokens"
        advice = "Leave them out with --skip-long, or allow" if encoded.input_ids else "Allow"
        raise TrainingError(f"{too_long(encoded, f'{limit} of {most:,} tokens')}\n{advice} more tokens.")
    if not encoded.input_ids:
        raise TrainingError("The file holds no example. Make some with: medgame train examples")
    return encoded


def too_long(encoded: Encoded, limit: str) -> str:
    count = len(encoded.too_long)
    more = [f"and {count - _SHOWN:,} more"] if count > _SHOWN else []
    heading = f"{count:,} of {count + len(encoded.input_ids):,} examples pass {limit}, and none is ever cut:"
    return "\n  ".join([heading, *encoded.too_long[:_SHOWN], *more])
