"""The blind queue of real answers to label: it shows no system's name and no verdict."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from judgeaudit.errors import InputError
from judgeaudit.formats import read_label
from judgeaudit.formats.files.values import BadValue
from judgeaudit.gold.corrections import by_item, corrected
from judgeaudit.records import Corpus, Correction, Item, Results
from judgeaudit.review import label_log, versions
from judgeaudit.review.decision_log import in_force
from judgeaudit.review.queue import (
    USUAL_SAMPLE,
    Card,
    Choice,
    Line,
    as_cell,
    clip,
    digest,
    evidence_lines,
    question_lines,
)
from judgeaudit.store import Store

_CHOICES = (Choice("y", "yes"), Choice("n", "no"))
_WARNINGS = {
    "broken": "This gold is known to be wrong. Judge the answer by the evidence.",
    "drop": "This item was dropped in review. Judge the answer by the evidence.",
}


def draw(
    store: Store, corpus: Corpus, systems: Sequence[Results], size: int | None, seed: int | None
) -> None:
    """Bring each system's sample of answers to answerable items up to `size`, or else to the folder's size.

    The items are shuffled alike for every system, so an answer that several gave is labelled once,
    and a larger size keeps the answers already drawn.
    """
    earlier = store.rows("SELECT * FROM label_sample_items WHERE checksum = ?", [corpus.checksum])
    if earlier and seed not in (None, earlier[0]["seed"]):
        raise InputError(
            f"--seed {seed}: this folder's sample was drawn with seed {earlier[0]['seed']}. "
            "Leave --seed out, or use another folder with --out."
        )
    seed = earlier[0]["seed"] if earlier else seed or 0
    have = {(row["fingerprint"], row["item_id"]) for row in earlier}
    size = size or max(Counter(fingerprint for fingerprint, _ in have).values(), default=USUAL_SAMPLE)
    for results in systems:
        answers = [a for a in results.answers if a.text is not None and corpus.by_id[a.item_id].answerable]
        if not answers:
            raise InputError(f"{results.file}: {results.system} has no answer text to label. Leave it out.")
        answers.sort(key=lambda answer: digest("label", seed, answer.item_id))
        fingerprint = label_log.fingerprint(results)
        undrawn = [answer for answer in answers if (fingerprint, answer.item_id) not in have]
        wanted = max(size - (len(answers) - len(undrawn)), 0)
        store.insert(
            "label_sample_items",
            (
                (corpus.checksum, results.system, fingerprint, seed, answer.item_id, answer.text)
                for answer in undrawn[:wanted]
            ),
        )


@dataclass
class LabelQueue:
    """Every answer drawn in the folder, in random order, so that any beginning is a random sample too.

    It shows each gold as the corrections leave it. Labels are kept under the corpus as published.
    """

    columns: ClassVar[tuple[str, ...]] = (
        "item_id",
        "question",
        "gold",
        "answer",
        "correct",
        "context",
        "key",
    )
    to_fill: ClassVar[tuple[str, ...]] = ("correct",)

    store: Store
    corpus: Corpus
    source: str
    filed: Sequence[Correction] = ()

    @property
    def keys(self) -> Sequence[str]:
        return list(self._entries)

    def standing(self) -> dict[str, bool]:
        labels = label_log.standing(self.store, self.corpus)
        return {self._key(*entry): correct for entry, correct in labels.items()}

    def save(self, decisions: Mapping[str, bool | None]) -> None:
        with self.store.transaction():
            for key, correct in decisions.items():
                self.store.log("label_log", self.corpus.checksum, *self._entries[key], correct, self.source)

    def card(self, key: str) -> Card:
        item_id, answer = self._entries[key]
        item = self._item(item_id)
        warned = [Line("Warning", warning) for warning in self._warnings(item_id)]
        asked = [*question_lines(item), *warned, Line("Answer", answer or "(empty)")]
        return Card("Is the answer right?", (evidence_lines(self.corpus, item), asked), _CHOICES)

    def act(self, key: str, choice: str, text: str) -> bool:
        return choice == "yes"

    def row(self, key: str, said: bool | None) -> dict[str, str]:
        item_id, answer = self._entries[key]
        item = self._item(item_id)
        return {
            "item_id": item_id,
            "question": item.shown_question,
            "gold": " ".join([item.shown_gold, *(f"({text})" for text in self._warnings(item_id))]),
            "answer": clip(answer),
            "correct": {True: "yes", False: "no", None: ""}[said],
            "context": as_cell(evidence_lines(self.corpus, item)),
        }

    def read(self, row: Mapping[str, str], standing: Mapping[str, bool]) -> tuple[str, bool | None]:
        key = row["key"] if row["key"] in self._entries else self._earlier_keys.get(row["key"])
        if key is None:
            raise InputError(
                "its key belongs to no answer drawn in this folder. "
                "Clear the row if its item has changed; else use the --out that the sheet was made with."
            )
        try:
            return key, read_label(row["correct"])
        except BadValue:
            raise InputError(f"`correct` is {row['correct']!r}. Write yes or no.") from None

    def _item(self, item_id: str) -> Item:
        return corrected(self.corpus.by_id[item_id], self._corrections.get(item_id, ()))

    def _warnings(self, item_id: str) -> list[str]:
        return [_WARNINGS[c.action] for c in self._corrections.get(item_id, ()) if c.action in _WARNINGS]

    @cached_property
    def _corrections(self) -> dict[str, list[Correction]]:
        return by_item(in_force(self.store, self.corpus, self.filed))

    def _key(self, item_id: str, answer: str, checksum: str = "") -> str:
        return f"label-{digest(checksum or self.corpus.checksum, item_id, answer)}"

    @cached_property
    def _earlier_keys(self) -> dict[str, str]:
        """Today's key for each that a sheet made from another version of the corpus may hold."""
        answers = defaultdict(list)
        for item_id, answer in self._entries.values():
            answers[item_id].append(answer)
        return {
            self._key(old_id, answer, checksum): self._key(item_id, answer)
            for checksum, old_id, item_id in versions.earlier_ids(self.store, self.corpus)
            for answer in answers[item_id]
        }

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str]]:
        rows = self.store.rows("SELECT * FROM label_sample_items WHERE checksum = ?", [self.corpus.checksum])
        rows.sort(key=lambda row: (digest("label", row["seed"], row["item_id"]), digest(row["answer"])))
        entries = [(row["item_id"], row["answer"]) for row in rows if row["item_id"] in self.corpus.by_id]
        return {self._key(*entry): entry for entry in entries}
