"""The queue of golds to decide about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, get_args

from judgeaudit.errors import InputError
from judgeaudit.facts import picked_options
from judgeaudit.formats.files.values import citations
from judgeaudit.gold.corrections import check
from judgeaudit.records import Action, Corpus, Correction, Item
from judgeaudit.review import corrections_file, decision_log, versions
from judgeaudit.review.queue import Card, Choice, Line, as_cell, clip, digest, question_lines
from judgeaudit.review.suspects import Suspects
from judgeaudit.store import Store

_CHOICES = (
    Choice("k", "keep"),
    Choice("r", "replace", asks="New gold"),
    Choice("a", "add", asks="Alias to add"),
    Choice("d", "drop"),
    Choice("b", "broken"),
    Choice("c", "cite", asks="The gold is right. Turns to cite"),
    Choice("n", "note", asks="Reason for your decision"),
    Choice("/", "search", asks="Words to find in the conversation"),
)
_QUEUES = ("flags", "sample")
_PROPOSAL = Choice("p", "proposal")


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
    suspects: Suspects
    reopened: Mapping[str, Correction]  # the queue's own `broken` decisions, brought back to be mended
    source: str
    _notes: dict[str, str] = field(default_factory=dict)
    _found: dict[str, list[Line]] = field(default_factory=dict)

    @property
    def keys(self) -> list[str]:
        return [self._key(self.name, id) for id in self.ids]

    def standing(self) -> dict[str, Correction]:
        made = (
            d for d in decision_log.decisions(self.store, self.corpus) if d != self.reopened.get(d.item_id)
        )
        return {self._key(queue, decision.item_id): decision for decision in made for queue in _QUEUES}

    def save(self, decisions: Mapping[str, Correction | None]) -> None:
        with self.store.transaction():
            for key, said in decisions.items():
                queue, item = self._entries[key]
                if decision := said or self.reopened.get(item.id):
                    decision_log.record(self.store, self.corpus, decision, queue)
                else:
                    decision_log.retract(self.store, self.corpus, item.id, self.source, queue)
        corrections_file.write(self.store, self.corpus)

    def card(self, key: str) -> Card:
        _, item = self._entries[key]
        proposal = self.suspects.proposal(item)
        extras = (Line("Proposal", proposal), Line("Your note", self._notes.get(key, "")))
        sections = (
            self.suspects.context(item),
            self._found.get(key, []),
            [Line("System", clip(f"{line.label}: {line.text}", 240)) for line in self.suspects.answers(item)],
            [*question_lines(item), *self.suspects.reasons(item), *(line for line in extras if line.text)],
        )
        title = f"{item.id} ({item.category})" if item.category else item.id
        return Card(title, sections, (_PROPOSAL, *_CHOICES) if proposal else _CHOICES)

    def act(self, key: str, choice: str, text: str) -> Correction | None:
        _, item = self._entries[key]
        match choice:
            case "note":
                self._notes[key] = text
                return None
            case "search":
                self._found[key] = self.suspects.search(item, text)
                return None
            case "proposal":
                flag = self.suspects.flags[item.id]
                action = "replace" if flag.proposed_gold else "cite"
                said = _said(item, action, flag.proposed_gold, flag.proposed_evidence)
            case "cite":
                said = _said(item, choice, "", citations(text))
            case _:
                said = _said(item, choice, text, ())
        return self._signed(said, self._notes.get(key, ""))

    def row(self, key: str, said: Correction | None) -> dict[str, str]:
        _, item = self._entries[key]
        shown = {
            "item_id": item.id,
            "question": item.shown_question,
            "current_gold": item.shown_gold,
            "suspicion": as_cell(self.suspects.reasons(item)),
            "proposal": self.suspects.proposal(item),
            "context": as_cell(self.suspects.context(item)),
            "answers": as_cell(self.suspects.answers(item)),
        }
        decision = said or self.reopened.get(item.id)
        return shown | (corrections_file.cells(decision) if decision else {})

    def read(
        self, row: Mapping[str, str], standing: Mapping[str, Correction]
    ) -> tuple[str, Correction | None]:
        entry = self._entries.get(row["key"]) or self._earlier_entries.get(row["key"])
        if entry is None:
            raise InputError(
                f"its key belongs to no item of {self.corpus.name}. "
                "Clear the row if its item has changed; else use the corpus that the sheet was made from."
            )
        queue, item = entry
        key, note = self._key(queue, item.id), row.get("reason", "")
        said = _said(item, row["action"].lower(), row.get("gold", ""), citations(row.get("evidence")))
        held = standing.get(key) or self.reopened.get(item.id)
        is_saved = held and held == replace(said, reason=note or held.reason, source=held.source)
        return key, None if is_saved else self._signed(said, note)

    def _signed(self, said: Correction, note: str) -> Correction:
        """The decision, checked against the corpus. Without a note, its reason is the suspicion's."""
        check(self.corpus, said)
        item = self.corpus.by_id[said.item_id]
        reasons = [] if said.action == "keep" else self.suspects.reasons(item)
        return replace(said, reason=note or (reasons[0].text if reasons else ""), source=self.source)

    def _key(self, queue: str, item_id: str, checksum: str = "") -> str:
        return f"{queue}-{digest(checksum or self.corpus.checksum, item_id)}"

    @cached_property
    def _entries(self) -> dict[str, tuple[str, Item]]:
        """Of both queues, so that a sheet comes back without the options that it went out with."""
        return {self._key(q, item.id): (q, item) for q in _QUEUES for item in self.corpus.items}

    @cached_property
    def _earlier_entries(self) -> dict[str, tuple[str, Item]]:
        """By the keys that a sheet made from another version of the corpus holds."""
        return {
            self._key(queue, old_id, checksum): (queue, self.corpus.by_id[item_id])
            for checksum, old_id, item_id in versions.earlier_ids(self.store, self.corpus)
            for queue in _QUEUES
        }


def _said(item: Item, action: Any, gold: str, evidence: tuple[str, ...]) -> Correction:
    """Raises InputError if part of what the reviewer said would have no effect."""
    if action not in get_args(Action):
        raise InputError(f"{action!r} is not an action. Use one of {', '.join(get_args(Action))}.")
    if gold and action not in ("replace", "add"):
        raise InputError(f"`{action}` takes no gold. Clear it, or make the action `replace` or `add`.")
    if evidence and action not in ("replace", "add", "cite"):
        raise InputError(f"`{action}` takes no evidence. Clear it, or make the action `cite`.")
    if action == "cite" and not evidence:
        raise InputError("`cite` needs evidence. Give the turns to cite, or make the action `keep`.")
    if gold and item.choices:
        picked = picked_options(gold, item.options)
        if len(picked) != 1:
            raise InputError(f"{gold!r} is not one option of {item.id}. Give its letter, or use `broken`.")
        gold = picked[0]
    if (
        gold
        and item.answerable
        and gold in (item.golds if action == "add" else [item.shown_gold, " OR ".join(item.golds)])
    ):
        raise InputError(f"{item.id} already has the gold {gold!r}. Use `keep`.")
    return Correction(item.id, action, gold, evidence, was=item.gold)
