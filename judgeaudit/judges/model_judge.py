"""The judge that calls something: a prompted model, an entailment model, a function or a command."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import Literal

from judgeaudit.judges.arguments import Arguments, Entailment, JsonLine
from judgeaudit.judges.parser import MALFORMED, Parser, Ruling
from judgeaudit.models import Call, Model, Reply, Runner
from judgeaudit.models.cache import Reader
from judgeaudit.models.command import Command
from judgeaudit.models.endpoint import Endpoint
from judgeaudit.models.function import Function
from judgeaudit.prompts.prompt import Prompt
from judgeaudit.records import Case, Item, Outcome, Verdict

Framing = Prompt | Arguments | JsonLine | Entailment
"""How a case is put to a model: in one request, or in one for each rubric item or alias."""


@dataclass(frozen=True)
class ModelJudge:
    name: str
    model: Model
    framing: Framing
    parser: Parser
    stops_early: bool = True  # when most replies are unreadable

    @property
    def kind(self) -> Literal["function", "model"]:
        return "function" if isinstance(self.model, Function | Command) else "model"

    @property
    def needs_evidence(self) -> bool:
        return "evidence" in self.framing.roles

    @property
    def prompt(self) -> Prompt | None:
        return self.framing if isinstance(self.framing, Prompt) else None

    def with_prompt(self, prompt: Prompt, name: str) -> ModelJudge:
        """The same model and parser under a prompt on trial, which may turn out to spoil the replies."""
        return replace(self, name=name, framing=prompt, stops_early=False)

    def disclosure(self) -> dict[str, str]:
        """What someone would need to run this judge again. It holds no key and no folder."""
        details = {"model": self.model.name, **self.framing.disclosure(), "parser": str(self.parser)}
        if self.prompt and self.kind == "model":
            request = self.model.request([])
            parameters = {k: request[k] for k in request if k not in ("model", "messages", "input")}
            details["parameters"] = json.dumps(parameters)
        if isinstance(self.model, Endpoint) and self.model.custom:
            details["endpoint"] = "a custom OpenAI-compatible endpoint, whose model was not verified"
        if isinstance(self.model, Function | Command):
            details["version"] = self.model.version
        return details

    def check(self, items: Sequence[Item]) -> list[str]:
        """Warnings about using this judge on these items. Raises `InputError` if it cannot be used."""
        warnings = self.prompt.check(items) if self.prompt else []
        asks_for_evidence = self.needs_evidence and not isinstance(self.framing, JsonLine)
        if asks_for_evidence and not any(item.evidence or item.passage for item in items):
            warnings.append(f"{self.name} is shown evidence, but no item has any: it is left empty.")
        return warnings + [f"{self.name} {warning}" for warning in self.parser.warnings()]

    def judge(self, cases: Sequence[Case], runner: Runner, repeats: int = 1) -> list[Verdict]:
        """A verdict for every case and repeat, in order."""
        asked = [self.framing.requests(case, self.model) for case in cases]
        calls = (
            Call(request, repeat) for requests in asked for repeat in range(repeats) for request in requests
        )
        read = cache(self.parser.read)
        advice = self.parser.advice if self.stops_early else None
        reader = Reader(str(self.parser), lambda text: read(text).outcome != "unscored", advice)
        ended = runner.run(self.model, calls, reader, self.name)
        rulings = [
            read(reply.text or "") if reply.status == "ok" else Ruling("unscored", reply.status)
            for _, reply in ended
        ]
        rulings = self.parser.on_one_scale(rulings)
        unreadable = (key for (key, _), it in zip(ended, rulings, strict=True) if it.cause in MALFORMED)
        runner.mark_unreadable(self.model, unreadable, reader)
        verdicts, start = [], 0
        for case, requests in zip(cases, asked, strict=True):
            for repeat in range(repeats):
                span = slice(start, start := start + len(requests))
                verdicts.append(self._verdict(case, repeat, ended[span], rulings[span]))
        return verdicts

    def _verdict(
        self, case: Case, repeat: int, ended: Sequence[tuple[str, Reply]], rulings: Sequence[Ruling]
    ) -> Verdict:
        ruling, replies = rulings[0], None
        if len(rulings) > 1:
            ruling = self._combined(rulings)
            replies = "\n".join(reply.text or "" for _, reply in ended)
        score = ruling.score if self.parser.scores_are_shares else None
        key = None if ruling.cause == "not called" else ended[0][0]
        return Verdict(case.id, ruling.outcome, repeat, ruling.cause, replies, key, score, ruling.builtin)

    def _combined(self, rulings: Sequence[Ruling]) -> Ruling:
        """A rubric's items are averaged; of a gold's aliases, the best counts."""
        if unscored := next((ruling for ruling in rulings if ruling.outcome == "unscored"), None):
            return unscored
        if "rubric_item" not in self.framing.roles:
            return max(rulings, key=lambda ruling: (ruling.outcome == "accept", ruling.score or 0))
        score = fmean(it.outcome == "accept" if it.score is None else it.score for it in rulings)
        outcome: Outcome = "accept" if score >= self.parser.pass_mark else "reject"
        return Ruling(outcome, score=score)
