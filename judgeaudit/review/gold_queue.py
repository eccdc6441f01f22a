"""The queue of golds to decide about."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, get_args

from judgeaudit.errors import InputError
from judgeaudit.gold.corrections import check
from judgeaudit.records import Action, Corpus, Correction, Flag, Item, Results
from judgeaudit.review import decision_log
from judgeaudit.review.queue import (
    Card,
    Choice,
    Line,
    as_cell,
    clip,
    digest,
    evidence_lines,
    question_lines,
    turn_lines,
)
from judgeaudit.store import Store

_CHOICES = (
    Choice("k", "keep"),
    Choice("r", "replace", asks="New gold"),
    Choice("a", "add", asks="Alias to add"),
    Choice("d", "drop"),
    Choice("b", "broken"),
    Choice("c", "cite", asks="Turns to cite"),
    Choice("n", "note", asks="Reason for your next decision"),
    Choice("/", "search", asks="Words to find in the conversation"),
)
_PROPOSAL = Choice("p", "proposal")
_MOST_FOUND = 8


@dataclass
class GoldQueue:
    """`name` is `flags` or `sample`: what brought up the items in `ids`."""

    columns: ClassVar[tuple[str, ...]] = (
        *("item_id", "question", "current_gold", "suspicion", "proposal"),
        *("action", "gold", "evidence", "reason"),
        *("context", "answers", "key"),
    )
    to_fill: ClassVar[tuple[str, ...]] = ("action", "gold", "evidence")

    store: Store
    corpus: Corpus
    name: str
    ids: Sequence[str]
    flags: Mapping[str, Flag]
    broken: Mapping[str, Correction]  # from files
    reopened: Mapping[str, Correction]  # the queue's own `broken` decisions, brought back to be mended
    results: Sequence[Results]
    source: str
    on_change: Callable[[], None]
    _notes: dict[str, str] = field(default_factory=dict)
    _found: dict[str, list[Line]] = field(default_factory=dict)

    @property
    def keys(self) -> list[str]:
        return [self._key(self.name, id) for id in self.ids]

    def decided(self) -> list[str]:
        listed = set(self.ids)
        made = [d for d in decision_log.decisions(self.store, self.corpus) if d.item_id in listed]
        return [self._key(self.name, d.item_id) for d in made if d != self.reopened.get(d.item_id)]

    def card(self, key: str) -> Card:
        item = self._entries[key][1]
        asked = [*question_lines(item), *self._suspicion(item)]
        asked += [Line("Proposal", proposal)] if (proposal := self._proposal(item)) else []
        asked += [Line("Your note", self._notes[key])] if self._notes.get(key) else []
        answers = [Line(line.label, clip(line.text, 240)) for line in self._answers(item)]
        sections = (self._context(item), self._found.get(key, []), answers, asked)
        title = f"{item.id} ({item.category})" if item.category else item.id
        return Card(title, sections, (_PROPOSAL, *_CHOICES) if proposal else _CHOICES)

    def act(self, key: str, choice: str, text: str) -> bool:
        item = self._entries[key][1]
        if choice == "note":
            self._notes[key] = text
            return False
        if choice == "search":
            self._found[key] = self._search(item, text)
            return False
        said = {"action": choice, "evidence" if choice == "cite" else "gold": text}
        if choice == "proposal":
            flag = self.flags[item.id]
            action = "replace" if flag.proposed_gold else "cite"
            said = {
                "action": action,
                "gold": flag.proposed_gold,
                "evidence": "; ".join(flag.proposed_evidence),
            }
        decision = self._decision(item, {**said, "reason": self._notes.get(key, "")})
        decision_log.record(self.store, self.corpus, decision, self.name)
        self.on_change()
        return True

    def undo(self, key: str) -> None:
        item = self._entries[key][1]
        if item.id in self.reopened:
            decision_log.record(self.store, self.corpus, self.reopened[item.id], self.name)
        else:
            decision_log.retract(self.store, self.corpus, item.id, self.source, self.name)
        self.on_change()

    def rows(self) -> list[dict[str, str]]:
        standing = self._standing()
        return [self._row(self.corpus.by_id[id], standing.get(id)) for id in self.ids]

    def take(self, filled: Mapping[str, Mapping[str, str]], *, save: bool) -> int:
        news, standing = [], self._standing()
        for place, row in filled.items():
            if row["key"] not in self._entries:
                raise InputError(
                    f"{place}: its key belongs to no item of {self.corpus.name}. "
                    "Use the version of the corpus that the sheet was made from."
                )
            queue, item = self._entries[row["key"]]
            try:
                decision = self._decision(item, row)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            if _is_news(_cells(decision) | {"reason": row.get("reason", "")}, _cells(standing.get(item.id))):
                news.append((decision, queue))
        if save:
            with self.store.transaction():
                for decision, queue in news:
                    decision_log.record(self.store, self.corpus, decision, queue)
            self.on_change()
        return len(news)

    def _key(self, queue: str, item_id: str) -> str:
        return f"{queue}-{digest(self.corpus.checksum, item_id)}"

    @cached_property
    def _entries(self) -> dict[str, tuple[str, Item]]:
        """Of both queues, so that a sheet comes back without the flags that it went out with."""
        return {self._key(q, item.id): (q, item) for q in ("flags", "sample") for item in self.corpus.items}

    def _standing(self) -> dict[str, Correction]:
        return {decision.item_id: decision for decision in decision_log.decisions(self.store, self.corpus)}

    def _decision(self, item: Item, said: Mapping[str, str]) -> Correction:
        """Raises InputError unless what the reviewer said is a whole decision that does what it seems to."""
        action: Any = said.get("action", "").lower()
        gold, evidence = said.get("gold", ""), tuple(re.findall(r"[^\s,;]+", said.get("evidence", "")))
        if action not in get_args(Action):
            raise InputError(f"{action!r} is not an action. Use one of {', '.join(get_args(Action))}.")
        if gold and action not in ("replace", "add"):
            raise InputError(f"`{action}` takes no gold. Clear it, or make the action `replace` or `add`.")
        if evidence and action not in ("replace", "add", "cite"):
            raise InputError(f"`{action}` takes no evidence. Clear it, or make the action `cite`.")
        if gold and item.answerable and gold in (item.golds if action == "add" else [item.shown_gold]):
            raise InputError(f"{item.id} already has the gold {gold!r}. Use `keep`.")
        conversation = self.corpus.conversations.get(item.group) if evidence else None
        if conversation and (missing := [id for id in evidence if id not in conversation.position]):
            raise InputError(f"{item.id}: its conversation has no turn {missing[0]!r}. Give a turn's id.")
        suspicion = [] if action == "keep" else self._suspicion(item)
        reason = said.get("reason") or (suspicion[0].text if suspicion else "")
        decision = Correction(item.id, action, gold, evidence, reason, self.source, was=item.gold)
        check(self.corpus, decision)
        return decision

    def _row(self, item: Item, decision: Correction | None) -> dict[str, str]:
        return {
            "item_id": item.id,
            "question": item.question,
            "current_gold": item.shown_gold,
            "suspicion": as_cell(self._suspicion(item)),
            "proposal": self._proposal(item),
            **_cells(decision),
            "context": as_cell(self._context(item)),
            "answers": as_cell(self._answers(item)),
            "key": self._key(self.name, item.id),
        }

    def _suspicion(self, item: Item) -> list[Line]:
        """A remark is shown but never offered as the proposal: it is often not an answer."""
        lines = []
        if broken := self.broken.get(item.id):
            lines.append(Line("Broken", broken.reason))
            lines += [Line("Remark", broken.proposal)] if broken.proposal else []
        if flag := self.flags.get(item.id):
            lines.append(Line(f"Flag ({flag.kind})", flag.reason))
        return lines

    def _proposal(self, item: Item) -> str:
        flag = self.flags.get(item.id)
        if flag is None:
            return ""
        cite = f"(cite {'; '.join(flag.proposed_evidence)})" if flag.proposed_evidence else ""
        return f"{flag.proposed_gold} {cite}".strip()

    def _context(self, item: Item) -> list[Line]:
        flag, broken = self.flags.get(item.id), self.broken.get(item.id)
        also = (*(flag.proposed_evidence if flag else ()), *(broken.evidence if broken else ()))
        lines = evidence_lines(self.corpus, item, also)
        if (
            flag
            and flag.quote
            and not any(line.label in flag.quote.split() for line in lines if not line.faint)
        ):
            lines.append(Line("Flag quotes", flag.quote))
        return lines

    def _answers(self, item: Item) -> list[Line]:
        return self._answer_lines.get(item.id, [])

    @cached_property
    def _answer_lines(self) -> dict[str, list[Line]]:
        lines: dict[str, list[Line]] = {}
        for results in self.results:
            for answer in results.answers:
                if answer.text is not None:
                    lines.setdefault(answer.item_id, []).append(Line(results.system, answer.text))
        return lines

    def _search(self, item: Item, text: str) -> list[Line]:
        conversation = self.corpus.conversations.get(item.group)
        words = text.casefold().split()
        turns = conversation.turns if conversation else ()
        found = [turn for turn in turns if all(word in turn.shown.casefold() for word in words)]
        shown = found[:_MOST_FOUND]
        heading = Line("Search", f"{text}: showing {len(shown)} of {len(found)} turns")
        return [heading, *turn_lines(shown, [turn.id for turn in shown])]


def _cells(decision: Correction | None) -> dict[str, str]:
    if decision is None:
        return dict.fromkeys((*GoldQueue.to_fill, "reason"), "")
    evidence = "; ".join(decision.evidence)
    return {"action": decision.action, "gold": decision.gold, "evidence": evidence, "reason": decision.reason}


def _is_news(cells: Mapping[str, str], standing: Mapping[str, str]) -> bool:
    return any(cells[name] != standing[name] for name in GoldQueue.to_fill) or cells["reason"] not in (
        "",
        standing["reason"],
    )
