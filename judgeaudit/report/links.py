"""What stands behind a figure: some rows of the `examples` query, or a place in the page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Counted = Literal["accepted", "rejected", "agreed", "refused", "flipped"]
COUNTS: dict[str, Counted] = {"false_accept": "accepted", "false_reject": "rejected", "agreement": "agreed"}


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


def overall(judge: str, mistake: str) -> Behind:
    right = mistake == "false_reject"
    return Behind({"judge": judge, "should_pass": right, "overall": True}, COUNTS[mistake], weighted=True)


def confirmed(judge: str, **narrower: object) -> Behind:
    return Behind({"judge": judge, "confirmed": True, **narrower})


def scale(judge: str, end: Literal["floor", "perfect system"], category: str | None) -> Behind:
    narrower = {"category": category} if category else {}
    return Behind({"judge": judge, "scale": end, **narrower}, weighted=True)


def score(judge: str | None, system: str, **narrower: object) -> Behind:
    return Behind({"judge": judge, "system": system, "kind": "answer", "answerable": True, **narrower})


def credited(judge: str | None, system: str) -> Behind:
    return score(judge, system, credited=True)


def refusals(system: str, answerable: bool) -> Behind:
    return Behind(score(None, system, answerable=answerable).where, "refused")


def corrected_key(judge: str | None, system: str) -> Behind:
    return Behind({"judge": judge, "system": system, "in_corrected_key": True})


def labelled(judge: str | None, measure: str, **narrower: object) -> Behind:
    """Real answers with labels: all for agreement, and for a mistake those on which it can be made."""
    where = {"judge": judge, "kind": "answer", "answerable": True, **narrower, "labelled": True}
    if measure != "agreement":
        where["should_pass"] = measure == "false_reject"
    return Behind(where, COUNTS[measure])
