"""Where a model is and how to get in, from `--model`, `--base-url` and the environment."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from difflib import get_close_matches
from ipaddress import ip_address
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

from medgame.llm.errors import ModelUnavailable
from medgame.llm.providers import Provider, providers

# Shorter "keys" are the placeholders that local servers ask for, and may be ordinary words in a reply.
SHORTEST_KEY = 8
_SHORTEST_IN_PATH = 16
_ROUTE = re.compile(r"/(?:chat/completions|messages)$")
_VERSION = re.compile(r"/v1(?:beta)?$")


@dataclass(frozen=True)
class Endpoint:
    name: str
    """`provider:model`."""
    model: str
    provider: Provider
    address: SplitResult = field(repr=False)
    key: str = field(repr=False)

    @property
    def origin(self) -> str:
        """The part of the address that is safe to show."""
        return f"{self.address.scheme}://{self.address.netloc.rpartition('@')[2]}"

    @property
    def url(self) -> str:
        """What the SDK takes, whether the user gave the server's root, its /v1 or the whole route."""
        path = _ROUTE.sub("", self.address.path.rstrip("/"))
        if self.provider.wire in ("anthropic", "google"):
            return self.origin + _VERSION.sub("", path)
        return self.origin + (path or "/v1")

    @property
    def login(self) -> tuple[str, str] | None:
        user, password = self.address.username, self.address.password
        return (unquote(user or ""), unquote(password or "")) if user or password else None

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.address.query))

    @property
    def on_this_machine(self) -> bool:
        return _is_loopback(self.address.hostname or "")

    @property
    def leaves_machine(self) -> bool:
        # A local Ollama passes its cloud models' requests on.
        return not self.on_this_machine or self.model.lower().endswith(("-cloud", ":cloud"))

    def redact(self, text: str, shortest: int = 4) -> str:
        """Servers echo what they were sent, so everything that comes back passes through here."""
        secrets = {self.key, *self.query.values()}
        secrets |= {part for part in self.address.path.split("/") if len(part) >= _SHORTEST_IN_PATH}
        if login := self.login:
            secrets |= {login[1] or login[0], b64encode(":".join(login).encode()).decode()}
        for secret in sorted(secrets | {quote(secret, safe="") for secret in secrets}, key=len, reverse=True):
            if len(secret) >= shortest:
                text = text.replace(secret, "[hidden]")
        return text


def find_endpoint(provider_name: str, model: str, base_url: str | None) -> Endpoint:
    provider = _provider(provider_name)
    if not model:
        raise ModelUnavailable(f"Name the model too, as in --model {provider_name}:{provider.example}")
    address = _address(base_url or _from_environment(provider.url_variables) or provider.url, provider)
    elsewhere = address.hostname != urlsplit(provider.url).hostname
    if elsewhere and provider.wire == "openai":
        provider = providers()["ollama" if address.port == providers()["ollama"].port else "compatible"]
    key = _from_environment(provider.key_variables)
    variable = provider.key_variables[0]
    if not key and provider.key_page and not elsewhere:
        raise ModelUnavailable(
            f"{provider.title} needs an API key. Get one at {provider.key_page} and set {variable} to it. "
            "With a chat assistant but no key, use --model exchange:FOLDER."
        )
    if not re.fullmatch(r"[!-~]*", key):
        raise ModelUnavailable(
            f"{variable} holds a space or a character that no key has. Copy the key again."
        )
    return Endpoint(f"{provider_name}:{model}", model, provider, address, key)


def _provider(name: str) -> Provider:
    known = [known for known, provider in providers().items() if provider.url]
    if name in known:
        return providers()[name]
    # What was typed is not repeated, since it may be a key pasted in the wrong place.
    guess = "".join(
        f" Did you mean {close}:?" for close in get_close_matches(name, [*known, "local", "exchange"], n=1)
    )
    raise ModelUnavailable(
        f"Unknown model provider.{guess} Use offline, {', '.join(f'{name}:NAME' for name in known)}, "
        "local:PATH or exchange:FOLDER. For vLLM, llama.cpp or another compatible server, use openai:NAME "
        "with --base-url."
    )


def _from_environment(variables: list[str]) -> str:
    """The first that is set. Windows keeps the quotes of `set NAME="value"`."""
    return next(filter(None, (os.environ.get(name, "").strip().strip("\"'") for name in variables)), "")


def _address(url: str, provider: Provider) -> SplitResult:
    url = url.strip()
    try:
        address = urlsplit(url if "://" in url else f"//{url}")
        host, port = address.hostname or "", address.port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host) or address.scheme not in ("", "http", "https"):
        names = " or ".join(["--base-url", *provider.url_variables])
        raise ModelUnavailable(f"{names} is not a web address. Give one such as http://localhost:8000/v1")
    if address.scheme:
        return address
    if provider.port and not port:
        return address._replace(scheme="http", netloc=f"{address.netloc}:{provider.port}")
    return address._replace(scheme="http" if _is_loopback(host) or port not in (None, 443) else "https")


def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    # A server that listens on 0.0.0.0 prints that address, and connecting to it stays on this machine.
    return address.is_loopback or address.is_unspecified
