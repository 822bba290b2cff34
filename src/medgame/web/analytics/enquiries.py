"""What students asked that the game could not answer, with the ways of typing one request put together."""

from collections import Counter
from dataclasses import dataclass, field

from medgame.play.words import words
from medgame.web.analytics.items import Item
from medgame.web.classroom.models import Action, Assignment
from medgame.web.library.models import Version

_MOST_WORDINGS = 3


@dataclass
class Request:
    item: Item
    understood: str | None
    """What the game took it for. Then the report has no result, and otherwise the words were not known."""
    askers: set[int] = field(default_factory=set)
    typed: Counter[str] = field(default_factory=Counter)

    @property
    def text(self) -> str:
        return self.understood or self.typed.most_common(1)[0][0]

    @property
    def wordings(self) -> list[str]:
        others = [text for text, _ in self.typed.most_common() if text.casefold() != self.text.casefold()]
        return others[:_MOST_WORDINGS]


def unanswered(assignment: Assignment, version: Version, items: list[Item]) -> list[Request]:
    """From every attempt, since a student whom the game failed may not have finished. Each counts once."""
    by_id = {item.decision.id: item for item in items}
    options = {(item.decision.id, o.id): o.text for item in items for o in item.decision.options}
    actions = Action.objects.filter(
        attempt__assignment=assignment,
        attempt__version=version,
        status__in=["not_understood", "not_recorded"],
    )
    groups: dict[object, Request] = {}
    for member, decision, ask in actions.order_by("id").values_list("attempt__member", "decision", "data"):
        typed = " ".join(ask["text"].split())
        if not typed:
            continue
        understood = options.get((decision, ask["option"])) or ask["enquiry"]
        key = (decision, understood or words(typed) or typed.casefold())
        request = groups.setdefault(key, Request(by_id[decision], understood))
        request.askers.add(member)
        request.typed[typed] += 1
    return sorted(groups.values(), key=lambda request: -len(request.askers))
