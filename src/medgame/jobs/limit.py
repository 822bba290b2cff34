"""One rate limit for each provider, kept in the database so that every worker obeys it."""

import asyncio
from typing import Any

import sqlalchemy as sa

from medgame.jobs.database import PROVIDERS, Database
from medgame.jobs.roster import BEAT_SECONDS


class SharedLimit:
    """Each request books the next free moment, so requests are evenly spaced and served in order."""

    def __init__(self, database: Database, requests_per_minute: float | None) -> None:
        self._database = database
        self._gap = 60 / requests_per_minute if requests_per_minute else 0.0
        self._latest = sa.func.greatest if database.is_shared else sa.func.max

    async def turn(self, origin: str) -> None:
        hold_left = sa.select(PROVIDERS.c.held_until - self._database.now).where(PROVIDERS.c.origin == origin)
        while True:
            if self._gap:
                await asyncio.sleep(await self._book(origin))
            if (wait := await self._seconds(hold_left)) <= 0:
                return
            # The moment that was booked is lost, or all who waited would send together.
            await asyncio.sleep(wait)

    async def hold(self, origin: str, seconds: float) -> None:
        until = self._database.now + seconds
        insert = self._database.insert(PROVIDERS).values(origin=origin, next_turn=0, held_until=until)
        later = {"held_until": self._latest(PROVIDERS.c.held_until, until)}
        await self._seconds(insert.on_conflict_do_update(index_elements=["origin"], set_=later))

    async def _book(self, origin: str) -> float:
        now, gap = self._database.now, self._gap
        insert = self._database.insert(PROVIDERS).values(origin=origin, next_turn=now + gap, held_until=0)
        later = {"next_turn": self._latest(PROVIDERS.c.next_turn, now) + gap}
        booking = insert.on_conflict_do_update(index_elements=["origin"], set_=later)
        return await self._seconds(booking.returning(PROVIDERS.c.next_turn - gap - now))

    async def _seconds(self, statement: sa.Executable) -> float:
        """While the database is away, nothing is sent."""
        while True:
            try:
                rows: list[Any] = await asyncio.to_thread(self._database.run, statement)
                return float(rows[0][0]) if rows else 0.0
            except (sa.exc.OperationalError, sa.exc.TimeoutError):
                await asyncio.sleep(BEAT_SECONDS)
