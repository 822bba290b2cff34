"""A hook by which a process shares a provider's rate limit with others."""

from typing import Protocol


class Pace(Protocol):
    async def turn(self, origin: str) -> None:
        """Wait until one more request may be sent to the server at `origin`."""

    async def hold(self, origin: str, seconds: float) -> None:
        """Keep everyone from this server, which has said that it gets too many requests."""


shared: Pace | None = None
"""A worker sets this once, before it takes a job."""
