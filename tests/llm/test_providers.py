import asyncio
import subprocess
import sys
import threading
from typing import Literal

import pytest
from pydantic import BaseModel, Field, create_model
from support.asking import GOOD, PULSE, ask, in_turn, request
from support.model_server import ModelServer
from support.schemas import assert_suits_every_provider

from medgame.llm import BadReply, ModelUnavailable, open_model
from medgame.llm.providers import providers

WRONG = '{"rate": 99, "note": ""}'


@pytest.mark.parametrize(
    ("provider", "variable", "header", "suffix"),
    [
        ("openai", "OPENAI_API_KEY", "authorization", "/v1/chat/completions"),
        ("ollama", "OLLAMA_API_KEY", "authorization", ""),
        ("anthropic", "ANTHROPIC_API_KEY", "authorization", "/v1/"),
        ("google", "GEMINI_API_KEY", "x-goog-api-key", "/v1beta"),
    ],
)
def test_each_provider_gets_its_key_and_the_schema_twice(provider, variable, header, suffix, monkeypatch):
    monkeypatch.setenv(variable, '"made-up-key"\n')
    with ModelServer(in_turn(GOOD)) as server:
        replies, usage = ask(f"{provider}:stand-in", server.url + suffix)
    [prompt] = server.prompts
    assert replies == [PULSE]
    assert prompt.headers[header].endswith("made-up-key")
    assert prompt.startswith("You read charts.")
    assert prompt.count('"required":["rate","note"]') == 1
    assert prompt.schema["required"] == ["rate", "note"]
    assert (usage.requests, usage.output_tokens) == (1, 10)
    assert usage.input_tokens > 50


def test_openai_itself_gets_strict_mode_and_no_output_limit(monkeypatch):
    with ModelServer(in_turn(GOOD)) as server:
        monkeypatch.setattr(providers()["openai"], "url", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
        ask("openai:gpt-6.2-sol")
    [prompt] = server.prompts
    assert prompt.body["response_format"]["json_schema"]["strict"] is True
    assert prompt.schema["additionalProperties"] is False
    assert not prompt.body.keys() & {"max_tokens", "max_completion_tokens"}


def test_a_follow_up_stands_alone_and_a_rerun_pays_for_neither():
    with ModelServer(in_turn(WRONG, GOOD)) as server:
        assert ask("openai:m", server.url)[1].requests == 2
        replies, usage = ask("openai:m", server.url)
        assert (replies, usage.requests, usage.cached, usage.output_tokens) == ([PULSE], 0, 2, 0)
        assert ask("openai:other", server.url)[1].requests == 1
    for part in ("Her pulse was 72.", WRONG, "The report gives no rate of 99."):
        assert part in server.prompts[1]


def test_a_damaged_cache_entry_is_asked_again(tmp_path):
    with ModelServer(in_turn(GOOD)) as server:
        ask("openai:m", server.url)
        [entry] = (tmp_path / "home" / "replies").iterdir()
        entry.write_text('{"te')
        assert ask("openai:m", server.url)[1].requests == 1


def test_a_run_that_ends_in_a_bad_reply_asks_only_that_afresh():
    bad = in_turn("No.", WRONG, "{}", GOOD)
    requests = [request("hard"), request("easy")]
    with ModelServer(lambda prompt: bad(prompt) if "hard" in prompt else GOOD) as server:
        with pytest.raises(BadReply, match="no rate of 99") as caught:
            ask("openai:m", server.url, requests)
        _, usage = ask("openai:m", server.url, requests)
    assert caught.value.best.rate == 99
    assert (usage.requests, usage.cached) == (1, 1)


def test_a_run_that_gets_by_without_a_reply_keeps_it():
    async def run():
        async with open_model("openai:m", server.url) as model:
            with pytest.raises(BadReply):
                await model.ask(request())

    with ModelServer(in_turn(WRONG)) as server:
        asyncio.run(run())
        asyncio.run(run())
    assert len(server.prompts) == 3


def test_concurrency_is_bounded_and_used():
    together = threading.Barrier(3, timeout=60)

    def script(_prompt):
        together.wait()
        return GOOD

    with ModelServer(script, delay=0.02) as server:
        ask("openai:m", server.url, [request(str(number)) for number in range(9)], concurrency=3)
    assert server.most_at_once == 3


def test_a_loopback_request_goes_through_no_proxy(monkeypatch):
    with ModelServer(in_turn(GOOD)) as server, ModelServer(in_turn(GOOD)) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        ask("openai:m", server.url)
    assert (len(server.prompts), len(proxy.prompts)) == (1, 0)


def opened(spec, url=None):
    """Opening sends nothing."""

    async def run():
        async with open_model(spec, url) as model:
            return model

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("spec", "url", "leaves"),
    [
        ("ollama:qwen3:32b", None, False),
        ("ollama:gpt-oss:120b-cloud", None, True),
        ("openai:glm:cloud", "localhost:11434", True),
        ("openai:m", "http://[::1]:8000/v1", False),
        ("openai:m", "0.0.0.0:8000", False),
        ("openai:m", "http://192.0.2.7:8000/v1", True),
        ("openai:m", "http://localhost.example/v1", True),
        ("openai:m", "http://localhost@models.example/v1", True),
        ("exchange:folder", None, True),
    ],
)
def test_only_loopback_stays_on_the_machine(spec, url, leaves):
    assert opened(spec, url).leaves_machine is leaves


def test_an_address_in_the_environment_counts_too(monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "gpu.example")
    assert opened("ollama:m").leaves_machine


@pytest.mark.parametrize(
    ("spec", "url", "message"),
    [
        ("antropic:m", None, "Did you mean anthropic:.*openai:NAME.*exchange:FOLDER"),
        ("local:folder", None, "neither a folder nor the name of a Hugging Face model"),
        ("ollama", None, "Name the model too"),
        ("exchange:", None, "Name a folder"),
        ("openai:m", None, "set OPENAI_API_KEY"),
        ("anthropic:m", None, "set ANTHROPIC_API_KEY"),
        ("google:m", None, "set GOOGLE_API_KEY"),
        ("openai:m", "ftp://localhost", "not a web address"),
        ("openai:m", "localhost:eighty", "not a web address"),
    ],
)
def test_a_model_that_cannot_work_is_refused_before_any_request(spec, url, message):
    with pytest.raises(ModelUnavailable, match=message):
        opened(spec, url)


def test_importing_the_layer_loads_no_sdk():
    code = "import sys, medgame.llm; print(*{'pydantic_ai', 'openai', 'httpx2'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


class Tree(BaseModel):
    branches: list["Tree"]


class Cat(BaseModel):
    kind: Literal["cat"]


class Dog(BaseModel):
    kind: Literal["dog"]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"a": (int, 1)}, "a is not required"),
        ({"a": (dict[str, int], ...)}, "dict"),
        ({"a": (list[int], Field(min_length=2))}, "minItems"),
        ({"a": (Tree, ...)}, "recursion"),
        ({"a": (Cat | Dog, Field(discriminator="kind"))}, "oneOf"),
        ({f"a{number}": (int | None, ...) for number in range(17)}, "17 nullable"),
    ],
)
def test_a_schema_that_some_provider_refuses_is_caught(fields, fault):
    assert_suits_every_provider(create_model("Sound", pets=(list[Cat], ...), age=(int | None, ...)))
    with pytest.raises(AssertionError, match=fault):
        assert_suits_every_provider(create_model("Unsound", **fields))
