"""The narrative track: one case to a storyline, and how valid the model's replies were."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from medgame.bench.running.recording import Asked, Recorder
from medgame.bench.runs import Author, Measures, Result, Validity
from medgame.checks import check_playable, check_story
from medgame.designer.draft import Brief, Draft
from medgame.designer.model.chart import FEWEST_FACTS, build_chart
from medgame.designer.model.one_shot import WholeChart, WholeGame, broken_game
from medgame.designer.model.outline import broken_outline
from medgame.designer.model.replies import ChartReply, OutlineReply, SceneReply
from medgame.designer.model.scene_faults import scene_faults
from medgame.designer.suitability import require_patient_case
from medgame.errors import ModelError
from medgame.llm.asking import Try
from medgame.pipeline import Settings
from medgame.pipeline.making import design
from medgame.story.case import Case
from medgame.story.game import Game, MadeBy


class Narration:
    """One author's go at one case."""

    def __init__(self, case: Case, author: Author, settings: Settings, model: Recorder | None) -> None:
        self._case, self._author, self._settings, self._model = case, author, settings, model
        self._writing: list[Asked] = []
        self._uncritiqued: Draft | None = None
        self._final: Draft | None = None

    async def make(self) -> Game:
        require_patient_case(self._case)
        if model := self._model:
            # The recorder answers the second pass from the first, so only the critique is asked for anew.
            with suppress(ModelError):
                self._uncritiqued = await self._design(self._settings.model_copy(update={"repairs": 0}))
            if model.outage:
                raise model.outage
            self._writing = model.asked
        self._final = draft = await self._design(self._settings)
        self._uncritiqued = self._uncritiqued if model else draft
        made_by = MadeBy(version=version("medgame"), designer=self._author.model, method=self._author.method)
        return Game(
            case=self._case,
            chart=draft.chart,
            storyline=draft.storyline,
            findings=draft.findings,
            made_by=made_by,
        )

    async def score(self, result: Result) -> None:
        first = [self._validity(asked, asked.first) for asked in self._writing]
        kept = [self._validity(asked, asked.kept) for asked in self._writing]
        result.first = self._whole(first, self._uncritiqued)
        result.repaired = self._whole(kept, self._final)
        for asked, validity in zip(self._writing, first, strict=True):
            result.stages.setdefault(asked.stage, []).append(validity)
        result.draft, result.game = self._measures(self._uncritiqued), self._measures(self._final)

    async def _design(self, settings: Settings) -> Draft:
        return await design(self._case, settings, self._model, lambda _step: None)

    def _whole(self, replies: list[Validity], draft: Draft | None) -> Validity:
        playable = draft is not None and not check_playable(self._case, draft.chart, draft.storyline)
        if not self._model:
            return Validity(strict_valid=playable)
        return Validity(
            json_valid=all(reply.json_valid for reply in replies),
            schema_valid=all(reply.schema_valid for reply in replies),
            strict_valid=playable and all(reply.strict_valid for reply in replies),
        )

    def _validity(self, asked: Asked, tried: Try[Any] | None) -> Validity:
        reply = tried.reading.value if tried else None
        return Validity(
            json_valid=tried is not None and tried.reading.is_json,
            schema_valid=reply is not None,
            strict_valid=reply is not None and self._holds(asked, reply),
        )

    def _holds(self, asked: Asked, reply: object) -> bool:
        """Only the rules that both methods' replies must keep. Staged requests also send back others."""
        if isinstance(reply, WholeGame):
            return self._chart_holds(reply.chart) and _none(broken_game(self._case, Brief(), reply))
        if isinstance(reply, ChartReply):
            return self._chart_holds(reply)
        if not isinstance(reply, OutlineReply | SceneReply):
            return True
        given: ChartReply = self._kept("chart")
        chart, _ = build_chart(self._case, Brief(), given, given.facts)
        if isinstance(reply, OutlineReply):
            return _none(broken_outline(chart, reply))
        number = int(asked.request.name.rpartition("-")[2])
        return _none(scene_faults(self._kept("outline").scenes[number - 1], reply, chart))

    def _chart_holds(self, reply: ChartReply | WholeChart) -> bool:
        if not reply.playable:
            return False
        chart, _ = build_chart(self._case, Brief(), reply, reply.facts)
        return bool(chart.diagnosis.name) and len(chart.facts) == len(reply.facts) >= FEWEST_FACTS

    def _kept(self, stage: str) -> Any:
        """The reply that later requests were built on."""
        return next(a.kept.reading.value for a in self._writing if a.stage == stage and a.kept)

    def _measures(self, draft: Draft | None) -> Measures | None:
        if draft is None:
            return None
        findings = [*check_story(self._case, draft.chart, draft.storyline), *draft.findings]
        return Measures(
            facts=len(draft.chart.facts),
            decisions=sum(scene.decision is not None for scene in draft.storyline.main_scenes()),
            findings=Counter(finding.code for finding in findings),
        )


def _none(faults: Iterable[str]) -> bool:
    return not list(faults)
