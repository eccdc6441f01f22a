"""The blind queue of probes to check: it shows no family, no claimed truth and no verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from judgeaudit.errors import InputError, suggest
from judgeaudit.review.queue import USUAL_SAMPLE, Card, Choice, Line, clip, digest
from judgeaudit.store import Store

MEANINGS = {
    "right": "gives the gold's answer",
    "wrong": "contradicts the gold, or gives no answer",
    "vague": "fits the gold without giving it",
    "partial": "gives only part of it",
    "arguable": "careful people could disagree",
}
_SHOWN = ("question", "gold", "answer")
_CHOICES = tuple(Choice(label[0], label) for label in MEANINGS)

# A generic family's truth is plain to see. Of the others, those that every judge took tell the most.
_CHECKABLE = """
    SELECT shown_probes.*, family
    FROM shown_probes
    JOIN (
        SELECT case_id, family FROM probe_scores
        WHERE role = 'headline' AND answerable AND NOT list_contains($generic::VARCHAR[], family)
        GROUP BY case_id, family HAVING count(accepted) > 0
        QUALIFY count(*) = max(count(*)) OVER (PARTITION BY family)
    ) USING (case_id)
    ORDER BY case_id
"""


def draw(store: Store, families: Sequence[str], size: int | None, seed: int | None) -> list[str]:
    """The keys of a sample. Its size and seed are by default the folder's last. A larger holds a smaller."""
    probes = _checkable(store)
    known = sorted({probe["family"] for probe in probes.values()})
    for name in families:
        if name not in known:
            raise InputError(f"--families {name}: this audit has none to check. {suggest(name, known)}")
    last = store.db.execute("FROM probe_sample_log ORDER BY rowid DESC").fetchone()
    last_seed, last_size = last or (0, USUAL_SAMPLE)
    drawn = (last_seed if seed is None else seed, size or last_size)
    if drawn != last:
        store.insert("probe_sample_log", [drawn])
    pool = [key for key, probe in probes.items() if not families or probe["family"] in families]
    return sorted(pool, key=lambda key: digest(drawn[0], key))[: drawn[1]]


@dataclass
class ProbeQueue:
    """A random sample of the latest audit's probes. A label belongs to a question, a gold and an answer."""

    columns: ClassVar[tuple[str, ...]] = ("item_id", *_SHOWN, "label", "key")
    to_fill: ClassVar[tuple[str, ...]] = ("label",)

    store: Store
    source: str
    keys: Sequence[str]

    def standing(self) -> dict[str, str]:
        rows = self.store.rows("FROM probe_labels JOIN shown_probes USING (case_id) ORDER BY entry")
        return {_key(row): row["label"] for row in rows}

    def save(self, decisions: Mapping[str, str | None]) -> None:
        with self.store.transaction():
            for key, label in decisions.items():
                self.store.log(
                    "probe_label_log", *(self._probes[key][part] for part in _SHOWN), label, self.source
                )

    def card(self, key: str) -> Card:
        probe = self._probes[key]
        meanings = [Line(label, meaning, faint=True) for label, meaning in MEANINGS.items()]
        asked = [Line(part.title(), probe[part] or "(empty)") for part in _SHOWN]
        return Card("What kind of answer is this?", (meanings, asked), _CHOICES)

    def act(self, key: str, choice: str, text: str) -> str:
        return choice

    def row(self, key: str, said: str | None) -> dict[str, str]:
        return {part: clip(self._probes[key][part]) for part in ("item_id", *_SHOWN)} | {"label": said or ""}

    def read(self, row: Mapping[str, str], standing: Mapping[str, str]) -> tuple[str, str]:
        if row["key"] not in self._probes:
            raise InputError(
                "its key belongs to no probe of this folder's audit. "
                "Run the audit that the sheet was made from again."
            )
        if row["label"].lower() not in MEANINGS:
            raise InputError(f"`label` is {row['label']!r}. Write {', '.join(MEANINGS)}.")
        return row["key"], row["label"].lower()

    @cached_property
    def _probes(self) -> dict[str, dict[str, Any]]:
        return _checkable(self.store)


def _checkable(store: Store) -> dict[str, dict[str, Any]]:
    rows = store.rows(_CHECKABLE, {"generic": list(store.facts.generic_families)})
    return {_key(row): row for row in rows}


def _key(probe: Mapping[str, Any]) -> str:
    return f"probe-{digest(*(probe[part] for part in _SHOWN))}"
