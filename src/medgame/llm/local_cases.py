"""Which cases an adapter has learned from, and whether another case is one of them. It needs no torch."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, ValidationError

from medgame.llm.errors import ModelUnavailable
from medgame.llm.local import local_path
from medgame.llm.local_files import find_weights
from medgame.llm.message import digest
from medgame.story.case import Case
from medgame.story.data import Data

RECORD_FILE = "medgame.json"
Likeness = Literal["id", "article", "text"]

_ARTICLE_IN_ID = re.compile(r"pmc(\d{5,9})(?:-\d+)?|(\d{5,9})-\d+")
_ARTICLE_IN_CREDIT = re.compile(r"\bpmc(\d{5,9})\b|\b(10\.\d{4,9}/\S{0,200}\w)")
_SENTENCE_END = re.compile(r"[.!?](?=\s)|。")
_SHORTEST_SENTENCE = 40
# Unrelated reports share a stock sentence or two, on consent or a normal examination.
_SENTENCES_SHARED = 3


class CaseMark(Data):
    """Enough to know a case again, with none of its words."""

    id: str
    articles: list[str]
    """PubMed Central numbers and DOIs."""
    sentences: list[str]
    """A short digest of each, whatever its spacing, punctuation and capitals."""


def mark_of(case: Case) -> CaseMark:
    found = [_ARTICLE_IN_ID.fullmatch(case.id.lower()), *_ARTICLE_IN_CREDIT.finditer(case.credit.lower())]
    text = unicodedata.normalize("NFKC", case.text).casefold()
    sentences = ["".join(filter(str.isalnum, sentence)) for sentence in _SENTENCE_END.split(text)]
    telling = [sentence for sentence in sentences if len(sentence) >= _SHORTEST_SENTENCE]
    return CaseMark(
        id=case.id,
        articles=sorted({match[1] or match[2] for match in found if match}),
        sentences=sorted({digest(sentence)[:12] for sentence in telling or ["".join(sentences)]}),
    )


class KnownCases:
    def __init__(self, marks: Iterable[CaseMark]) -> None:
        self._marks = list(marks)
        self._ids = {mark.id.casefold() for mark in self._marks}
        self._articles = {article for mark in self._marks for article in mark.articles}
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, mark in enumerate(self._marks):
            for sentence in mark.sentences:
                self._holders[sentence].append(number)

    def likeness(self, mark: CaseMark) -> Likeness | None:
        """What this case has in common with a known one, if anything."""
        if mark.id.casefold() in self._ids:
            return "id"
        if self._articles.intersection(mark.articles):
            return "article"
        shared = Counter(holder for sentence in mark.sentences for holder in self._holders.get(sentence, ()))
        for holder, count in shared.items():
            if count >= min(_SENTENCES_SHARED, len(mark.sentences), len(self._marks[holder].sentences)):
                return "text"
        return None


class _Trained(BaseModel):
    cases: list[CaseMark]


def trained_cases(spec: str) -> list[CaseMark]:
    """Empty for any model but a `local:` adapter, or a checkpoint of one, from `medgame train`."""
    path = local_path(spec)
    adapter = find_weights(path).adapter if path is not None else None
    if adapter is None:
        return []
    file = (adapter.folder.parent if adapter.folder.match("checkpoint-*") else adapter.folder) / RECORD_FILE
    try:
        return _Trained.model_validate_json(file.read_bytes()).cases if file.exists() else []
    except ValidationError:
        raise ModelUnavailable(
            f"{file} is damaged, so the cases that it learned from are not known."
        ) from None
