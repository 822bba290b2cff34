"""What a graded player is sent: a view in which no id, order or file name comes from the game file.

An author may well have called an option `right`, put it first, or named a picture after the diagnosis.
"""

import hmac
from collections.abc import Iterable

from medgame.play.attempt import Action, Choose, PlayError
from medgame.play.view import Ending, Offer, Question, Screen, View
from medgame.web.playing.protocol import Json, with_addresses


class Seal:
    """One attempt's names for things. They follow from its secret, which never leaves the server."""

    def __init__(self, secret: str) -> None:
        self._key = secret.encode()

    def view(self, view: View, assets_url: str) -> Json:
        shown = with_addresses(view, lambda file: assets_url + self.asset_token(file))
        screen, chart = shown["screen"], shown["chart"]
        if isinstance(view.screen, Question):
            offers = self._offers(view.screen)
            screen["options"] = [{"id": name, "text": offer.text} for name, offer in offers.items()]
        answers = screen.get("answers", [])
        found = [fact for answer in answers for fact in answer["facts"]]
        for named in [screen, *screen.get("decisions", []), *chart["facts"], *found]:
            if "id" in named:
                named["id"] = self._token("id", named["id"])
        chart["fresh"] = [self._token("id", fact) for fact in chart["fresh"]]
        if not isinstance(view.screen, Ending):
            shown["percent"] = 0  # Only the debrief shows it.
        _hide_lines_to_come(shown, [screen, screen.get("line"), *(answer["reply"] for answer in answers)])
        return shown

    def action(self, action: Action, screen: Screen) -> Action:
        """The action in the game's own ids."""
        if not (isinstance(action, Choose) and isinstance(screen, Question)):
            return action
        offers = self._offers(screen)
        if not offers.keys() >= set(action.options):
            raise PlayError("Choose among the options offered.")
        return Choose(options=[offers[name].id for name in action.options], confidence=action.confidence)

    def asset(self, token: str, files: Iterable[str]) -> str | None:
        """Only a view that shows an asset holds its token, so one not yet reached cannot be asked for."""
        return next((file for file in files if self.asset_token(file) == token), None)

    def asset_token(self, file: str) -> str:
        return self._token("asset", file)

    def _offers(self, question: Question) -> dict[str, Offer]:
        """Ordered by their words and the secret. A 32-bit seed could be worked out from past orders."""
        offers = sorted(question.options, key=lambda offer: self._token(question.prompt, offer.text))
        return {self._token(question.prompt, str(place)): offer for place, offer in enumerate(offers)}

    def _token(self, kind: str, name: str) -> str:
        return hmac.digest(self._key, f"{kind}\0{name}".encode(), "sha256")[:12].hex()


def _hide_lines_to_come(shown: Json, lines: list[Json | None]) -> None:
    """Cues tell who will speak and in what mood, and a backdrop's words describe the next scene."""
    heard = {f"{line['speaker']}-{line['mood']}" for line in lines if line and "speaker" in line}
    if picture := shown["stage"] and shown["stage"]["picture"]:
        picture["cues"] = [cue for cue in picture["cues"] if cue in heard]
    for backdrop in (shown["about"]["cover"], shown["screen"].get("picture")):
        if backdrop:
            backdrop.update(cues=[], alt="", room="")
