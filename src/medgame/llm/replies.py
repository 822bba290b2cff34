"""From the text of a reply to a typed value, or to faults that a model can mend."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic, Literal

from pydantic import BaseModel, ValidationError

from medgame.llm.request import T

_OBJECT_START = re.compile(r'\{\s*["}]')
_REASONING_END = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]")
_REASONING_START = re.compile(r"\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])")
_MOST_OBJECTS = 200
_MOST_QUOTED = 600
# Not strict: a line break typed inside a string has only one reading.
_DECODER = json.JSONDecoder(strict=False)


_STOPPED = {
    "limit": "The reply was cut off at the model's limit of tokens. It must be shorter.",
    "padding": "The reply ran on in whitespace until it was cut off. It must be compact JSON, on one line.",
}


class Completion(BaseModel):
    """What a model wrote, and why it was stopped, if it was."""

    text: str
    stopped: Literal["limit", "padding"] | None = None
    constrained: bool = False
    """Whether the server held the output to the schema."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None
    """What the reply cost when it was written, if that is known. The cache keeps these for the benchmark."""


@dataclass(frozen=True)
class Reading(Generic[T]):
    """`text` is the part of the reply that a follow-up quotes."""

    text: str
    value: T | None
    faults: list[str]
    is_json: bool = False


def read_reply(completion: Completion, reply: type[T]) -> Reading[T]:
    """Find the answer among code fences, reasoning and prose: the last object that fits the schema."""
    answer = _after_reasoning(completion.text).strip()
    readings = list(islice(_objects(answer, reply), _MOST_OBJECTS))
    if fitting := [reading for reading in readings if reading.value is not None]:
        return fitting[-1]
    if completion.stopped:
        return Reading(answer[:_MOST_QUOTED], None, [_STOPPED[completion.stopped]])
    fault = (
        f"The reply holds no JSON object. It begins: {answer[:160]!r}" if answer else "The reply is empty."
    )
    nothing: Reading[T] = Reading(answer[:_MOST_QUOTED], None, [fault])
    return max(readings, key=lambda reading: len(reading.text), default=nothing)


def _after_reasoning(text: str) -> str:
    if _REASONING_START.match(text):
        end = _REASONING_END.search(text)
        return text[end.end() :] if end else ""
    # Some chat templates open the block themselves. A tag that ends a line is in no JSON string.
    ends = (end for end in _REASONING_END.finditer(text) if text.startswith("\n", end.end()))
    return next((text[end.end() :] for end in ends), text)


def _objects(text: str, reply: type[T]) -> Iterator[Reading[T]]:
    position = 0
    while found := _OBJECT_START.search(text, position):
        start = found.start()
        try:
            data, position = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            position = max(error.pos, start + 1)
            yield Reading(text[start:], None, [_syntax_fault(error)])
        except (RecursionError, ValueError):
            yield Reading(
                text[:_MOST_QUOTED], None, ["The JSON is nested too deeply, or holds a vast number."]
            )
            return
        else:
            yield _validated(text[start:position], data, reply)


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip("` \t\r\n"):
        return "The JSON is cut off before its end."
    near = " ".join(error.doc[max(error.pos - 60, 0) : error.pos + 20].split())
    return f"The JSON is not valid near `{near}`. Look for a stray comma, or a quotation mark left unescaped."


def _validated(text: str, data: object, reply: type[T]) -> Reading[T]:
    try:
        return Reading(text, reply.model_validate_json(json.dumps(data)), [], is_json=True)
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, fault['loc'])) or 'The object'}: {fault['msg']}" for fault in error.errors()
        ]
        return Reading(text, None, faults, is_json=True)
