"""From a `--model` value to a model."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path

from medgame.llm.asking import Asker
from medgame.llm.endpoint import find_endpoint
from medgame.llm.errors import ModelUnavailable
from medgame.llm.exchange import Exchange
from medgame.llm.local import Local, local_path
from medgame.llm.served import Served


@asynccontextmanager
async def open_model(
    spec: str,
    base_url: str | None = None,
    concurrency: int = 8,
    timeout: float | None = None,
    *,
    job: str = "",
    constrained: bool = True,
    notify: Callable[[str], None] = lambda _notice: None,
) -> AsyncIterator[Asker]:
    """Open `PROVIDER:NAME`, `local:PATH` or `exchange:DIR`. Nothing is sent or written before an `ask`.

    `job` names what is being made, such as the game's folder, so that `exchange:` can put away that job's
    outdated requests. `notify` hears of each wait for a busy server. `timeout` is in seconds for each
    request, and defaults to the provider's own. Unless `constrained`, no server is asked to enforce a schema.
    """
    if (path := local_path(spec)) is not None:
        yield Local(path, timeout)
        return
    provider, _, name = (part.strip() for part in spec.partition(":"))
    if provider.lower() == "exchange":
        if not name:
            raise ModelUnavailable(
                "Name a folder for the requests and replies, as in --model exchange:replies"
            )
        with closing(Exchange(Path(name).expanduser(), job)) as exchange:
            yield exchange
        return
    endpoint = find_endpoint(provider.lower(), name, base_url)
    timeout = timeout or endpoint.provider.timeout
    async with aclosing(
        Served(endpoint, max(concurrency, 1), timeout, notify, constrained=constrained)
    ) as served:
        try:
            yield served
        except ModelUnavailable:
            raise
        except Exception:
            # A run that got by without some replies keeps them, so that its rerun is free and the same.
            served.forget_unusable()
            raise
