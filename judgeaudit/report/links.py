"""What stands behind a figure: some rows of the `examples` query, or a place in the page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Counted = Literal["accepted", "rejected", "agreed", "refused", "flipped"]


@dataclass(frozen=True)
class Behind:
    """A figure is the mean of the column `counts`, over the rows that have the values in `where`."""

    where: Mapping[str, object]
    counts: Counted = "accepted"
    weighted: bool = False  # the figure weighs families, so it differs from the plain mean
    fools: str | None = None  # only the probes that fool a judge with this fault


Link = Behind | str

JUDGES, LABELS = "#judges", "#labels"
FAMILIES, SELF_CHECK, SCALE, SYSTEMS = "#families", "#self-check", "#whole-scale", "#systems"
ERRORS, CEILINGS, FLAGS, STRONG_FLAGS = "#errors", "#ceilings", "#flags", "#flags?strength=strong"


class Links(dict[str, Link]):
    """The phrases of a text that lead somewhere. Calling it notes one, and gives the phrase back."""

    def __call__(self, phrase: str, link: Link) -> str:
        self[phrase] = link
        return phrase


def family(judge: str, name: str, **narrower: object) -> Behind:
    return Behind({"judge": judge, "family": name, **narrower})


def truth(judge: str, truth: str, **narrower: object) -> Behind:
    where = {"judge": judge, "truth": truth, "answerable": True, "in_truth": True, **narrower}
    return Behind(where, weighted=True)


def false_accepts(judge: str) -> Behind:
    return Behind({"judge": judge, "should_pass": False, "overall": True}, weighted=True)


def false_rejects(judge: str) -> Behind:
    return Behind({"judge": judge, "should_pass": True, "overall": True}, "rejected", weighted=True)


def floor(judge: str, **narrower: object) -> Behind:
    return Behind({"judge": judge, "scale": "floor", **narrower}, weighted=True)


def perfect_system(judge: str, **narrower: object) -> Behind:
    return Behind({"judge": judge, "scale": "perfect system", **narrower}, weighted=True)


def score(judge: str | None, system: str, **narrower: object) -> Behind:
    return Behind({"judge": judge, "system": system, "kind": "answer", "answerable": True, **narrower})


def corrected_key(judge: str | None, system: str) -> Behind:
    return Behind({"judge": judge, "system": system, "in_corrected_key": True})


def labelled(judge: str | None, right: bool | None = None, **narrower: object) -> Behind:
    """Real answers: false rejects of those labelled right, false accepts of the wrong, else agreement."""
    where = {"judge": judge, "kind": "answer", "answerable": True, **narrower}
    if right is None:
        return Behind({**where, "labelled": True}, "agreed")
    return Behind({**where, "labelled": True, "should_pass": right}, "rejected" if right else "accepted")
