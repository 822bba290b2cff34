"""`medgame worker`: this machine as a guest of whatever work is on offer in the database."""

import os
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NoReturn

from sqlalchemy.exc import DBAPIError

from medgame.errors import MedGameError
from medgame.jobs.coordinator import Notify
from medgame.jobs.database import Database, OutageWatch
from medgame.jobs.pool import Pool
from medgame.jobs.roster import BEAT_SECONDS, VERSION, Offer, Posting, Roster
from medgame.jobs.stopping import uninterrupted

_RETRY_SECONDS = 60.0


def work_for_others(database: Database, notify: Notify) -> NoReturn:
    """Run until interrupted. A database that cannot be reached is an error at first, and later a wait."""
    roster = Roster(database)
    with ExitStack() as stack:
        stack.callback(database.close)
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="medgame-worker-")))
        try:
            with uninterrupted():
                offers = roster.offers()
        except DBAPIError as error:
            raise MedGameError(database.explain(error)) from None
        notify("Connected. Waiting for a batch, a benchmark or a server. Press Ctrl+C to stop.")
        guest = stack.enter_context(closing(_Guest(database, scratch, notify)))
        watch = OutageWatch(database, notify)
        while True:
            guest.follow(offers)
            time.sleep(BEAT_SECONDS / 2)
            with uninterrupted(), watch.visit():
                offers = roster.offers()


class _Guest:
    def __init__(self, database: Database, scratch: Path, notify: Notify) -> None:
        self._database, self._scratch, self._notify = database, scratch, notify
        self._pools: dict[Offer, Pool] = {}
        self._refused: dict[Offer, str] = {}
        self._retry_at: dict[Offer, float] = {}

    @uninterrupted()
    def follow(self, offers: list[Offer]) -> None:
        for offer in self._pools.keys() - set(offers):
            self._pools.pop(offer).close()
            self._notify(f"Left {offer.title}, which has ended or gone silent.")
        self._refused = {offer: why for offer, why in self._refused.items() if offer in offers}
        self._retry_at = {offer: at for offer, at in self._retry_at.items() if at > time.monotonic()}
        for offer in offers:
            if offer not in self._retry_at:
                try:
                    self._take_part(offer)
                except MedGameError as error:
                    self._refuse(offer, str(error))

    def close(self) -> None:
        with ExitStack() as stack:
            for pool in self._pools.values():
                stack.callback(pool.close)

    def _take_part(self, offer: Offer) -> None:
        if offer not in self._pools:
            posting = _suitable(offer)
            self._pools[offer] = Pool(self._database, posting, self._scratch / posting.token)
            self._notify(f"Joined {offer.title}.")
        self._pools[offer].keep()

    def _refuse(self, offer: Offer, why: str) -> None:
        if pool := self._pools.pop(offer, None):
            pool.close()
            self._retry_at[offer] = time.monotonic() + _RETRY_SECONDS
            why += "\nIts jobs are left to other machines. This one tries again in a minute."
        if pool or self._refused.get(offer) != why:
            self._notify(f"Cannot work for {offer.title}. {why}")
        self._refused[offer] = why


def _suitable(offer: Offer) -> Posting:
    if offer.version != VERSION:
        raise MedGameError(
            f"It runs MedGame {offer.version}, and this machine has {VERSION}. Install the same on both."
        )
    posting = Posting.loads(offer.posting)
    if not posting.work.module.startswith("medgame."):
        raise MedGameError("Its jobs are not MedGame's.")
    if fault := posting.folder_fault():
        raise MedGameError(fault)
    if not os.access(posting.work.folder, os.W_OK):
        raise MedGameError("This user may not write to its folder. Run the worker as the user who owns it.")
    return posting
