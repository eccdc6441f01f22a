"""The bars that a judge is held to, and the grade that follows from them."""

from collections.abc import Mapping

from judgeaudit.judges.faulty import FAULTS
from judgeaudit.metrics import Lookup, Measured, Row, widest
from judgeaudit.records import Rate
from judgeaudit.report.model import FamilySummary, FaultCheck, Grade, Obedience
from judgeaudit.stats.comparisons import outliers
from judgeaudit.stats.intervals import complement, difference

MISTAKES = ("false_accept", "false_reject")
TOLERABLE = 0.1
"""The share of mistakes that a judge may make, overall and on any one family."""
FEW = 10
"""Fewer answers than this say little."""
THIN = 60
"""A truth with fewer probes could keep any overall interval over the bar, so it is held as a family is."""
USELESS = 0.2
"""A judge whose separation is clearly under this is called useless."""
RARE = 0.01
"""A fault that can show on a smaller share of golds needs no test."""

Weak = tuple[list[FamilySummary], list[FamilySummary]]
"""A judge's blind spots, worst first, and the other families in which its mistakes gather."""


def separation(false_accept: Rate | None, false_reject: Rate | None) -> Rate | None:
    return difference(complement(false_reject), false_accept) if false_accept and false_reject else None


def too_many(mistakes: Rate | None) -> bool:
    """A few answers must show far more to count: all of six, say."""
    return mistakes is not None and mistakes.low > (TOLERABLE if mistakes.n >= FEW else 0.5)


def few_enough(mistakes: Rate | None) -> bool:
    return mistakes is not None and mistakes.high <= TOLERABLE


def badness(mistakes: Rate) -> tuple[float, int]:
    """For ranking. A share of a few probes is ranked by the low end of its interval."""
    return round(mistakes.value if mistakes.n >= FEW else mistakes.low, 9), mistakes.n


def weak_families(rows: Mapping[FamilySummary, Row]) -> Weak:
    errors = {f: f.mistakes(found) for f, row in rows.items() if f.in_headline and (found := widest(row))}
    blind_spots = sorted((f for f in errors if too_many(errors[f])), key=lambda f: -errors[f].low)
    return blind_spots, [family for family in outliers(errors) if family not in blind_spots]


def self_check(faults: Lookup, shares: Mapping[str, float]) -> list[FaultCheck]:
    checks = []
    for fault in FAULTS if shares else ():
        row, share = faults.row(fault=fault.name), shares.get(fault.name, 1.0)
        is_exposed = row is not None and (row["size"] or 0) >= FEW
        checks.append(
            FaultCheck(
                name=fault.name,
                description=fault.description,
                mistake="false_reject" if fault.rejects else "false_accept",
                status="exposed" if is_exposed else "cannot arise" if share < RARE else "missed",
                share_of_golds=share,
                mistakes=widest(row),
                exposed_by=fault.exposed_by,
            )
        )
    return checks


def followed_faults(fits: Lookup) -> list[str]:
    """The faulty judges whose mistakes this judge makes, and mostly makes only there.

    There are several where the probes cannot tell them apart. The narrowest fault comes first.
    """
    fitting = [
        row
        for row in fits
        if row["probes"] >= FEW
        and row["fit"] >= 0.5
        and row["where_fooled"] >= max(0.8, 2 * row["elsewhere"])
    ]
    rivals = [row for row in fitting if row["rejects"] == fitting[0]["rejects"]]
    close = {row["fault"] for row in rivals if row["fit"] >= rivals[0]["fit"] - 0.05}
    return [fault.name for fault in FAULTS if fault.name in close]


def obedience(follows_key: Rate | None, keeps_original: Rate | None) -> Obedience | None:
    if not (follows_key or keeps_original):
        return None
    mistakes = (follows_key and complement(follows_key), keeps_original)
    obeys = False if any(map(too_many, mistakes)) else all(map(few_enough, mistakes)) or None
    return Obedience(follows_key, keeps_original, obeys)


class Side:
    """What is known of one kind of mistake. Labels on real answers decide it where they are clear."""

    def __init__(
        self, mistake: str, overall: Row | None, measured: Measured, checks: list[FaultCheck], weak: Weak
    ) -> None:
        """`measured` gives one judge's rows. `in_doubt` says that the probes could be hiding a fault."""
        labelled = widest(measured("human_agreement").row(system=None, measure=mistake))
        probed, parts = widest(overall), measured("truths").where(answerable=True, category=None)
        should_fail = [row for row in parts if row["truth"] != "right"] if mistake == "false_accept" else []
        truths = [found for found in map(widest, should_fail) if found and found.n >= FEW]
        faults = [check for check in checks if check.mistake == mistake]
        blind_spot, suspect = (any(family.mistake == mistake for family in families) for families in weak)
        blind = blind_spot or any(too_many(check.mistakes) for check in faults)
        is_untested = not faults or any(check.status == "missed" for check in faults)
        in_doubt = suspect or is_untested or (overall is not None and overall["groups"] == 1)

        self.by_labels = too_many(labelled) or few_enough(labelled)
        self.rate = labelled if self.by_labels else probed
        self.fails = any(map(too_many, [labelled] if self.by_labels else [probed, *truths]))
        self.blind = blind and not self.by_labels
        disputed = labelled is not None and labelled.n >= FEW and labelled.value > TOLERABLE
        ample = [found for found in truths if found.n >= THIN]
        in_parts = bool(probed and probed.value <= TOLERABLE and ample) and all(map(few_enough, ample))
        is_low = (few_enough(probed) or in_parts) and not any(map(too_many, truths))
        self.holds_on_probes = is_low and not (blind or in_doubt)
        self.holds = few_enough(labelled) or (self.holds_on_probes and not disputed)


def grade(accepts: Side, rejects: Side) -> Grade:
    rates = [side.rate for side in (accepts, rejects) if side.rate]
    apart = separation(accepts.rate, rejects.rate)
    if any(found.value == 1 and found.low > 0.5 for found in rates) or (apart and apart.high < USELESS):
        return "useless"
    if accepts.fails:
        return "erratic" if rejects.fails else "lenient"
    if rejects.fails:
        return "harsh"
    if accepts.blind or rejects.blind:
        return "blind"
    return "sound" if accepts.holds and rejects.holds else "unsettled"


def labels_decide(given: Grade, sides: list[Side]) -> bool:
    if given == "sound" and not all(side.holds_on_probes for side in sides):
        return True
    return any(side.by_labels and side.fails for side in sides) or all(side.by_labels for side in sides)
