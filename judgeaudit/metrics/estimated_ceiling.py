"""The share of golds that are sound, estimated from a reviewed random sample."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judgeaudit.records import Rate
from judgeaudit.stats.finite import Stratum, stratified_rate
from judgeaudit.store import Store

FEWEST = 30
"""An estimate, overall or for a category, needs this many reviews, unless they cover all its items."""

_Cell = Mapping[str, Any]


@dataclass(frozen=True)
class CeilingEstimate:
    """Finite-population intervals: they are about this very corpus."""

    overall: Rate
    by_category: dict[str, Rate]
    reviewed: int
    drawn: int


def estimated_ceiling(store: Store, checksum: str | None = None) -> CeilingEstimate | None:
    """The estimate for a corpus, by default the latest audit's; None until enough of a sample is reviewed."""
    if checksum is None:
        checksum = store.facts.corpus_checksum
    cells = store.rows(Path(__file__).with_suffix(".sql").read_text("utf-8"), {"checksum": checksum})
    overall = _ceiling(cells)
    if overall is None:
        return None
    categories = {
        category: _ceiling([cell for cell in cells if cell["category"] == category])
        for category in dict.fromkeys(cell["category"] for cell in cells if cell["category"])
    }
    by_category = {category: rate for category, rate in categories.items() if rate}
    return CeilingEstimate(overall, by_category, overall.n, sum(cell["drawn"] for cell in cells))


def _ceiling(cells: Sequence[_Cell]) -> Rate | None:
    """Skipped items may be the hard ones, so the low end counts them as broken and the high end as sound."""
    strata = [_total([cell for cell in cells if cell["stratum"] == name]) for name in _strata(cells)]
    strata = [stratum for stratum in strata if stratum["size"] > stratum["dropped"]]
    whole = _total(cells)
    sampled = _total([cell for cell in cells if cell["stratum"] is not None])
    reviewed = sampled["sound"] + sampled["broken"] + sampled["dropped"]
    seen = [stratum for stratum in strata if stratum["sound"] + stratum["broken"]]
    unseen = [s for s in strata if s not in seen and s["skipped"] < s["size"]]
    if unseen or not seen or reviewed < min(FEWEST, sampled["size"]):
        return None
    value = stratified_rate([_stratum(s, s["sound"], s["broken"]) for s in seen]).value
    low = stratified_rate([_stratum(s, s["sound"], s["broken"] + s["skipped"]) for s in strata]).low
    high = stratified_rate([_stratum(s, s["sound"] + s["skipped"], s["broken"]) for s in strata]).high
    # Decisions made outside the sample add nothing to the estimate, but it may not contradict them.
    kept = whole["size"] - whole["known_dropped"]
    least, most = whole["known_sound"] / kept, 1 - whole["known_broken"] / kept
    value, low, high = (min(max(share, least), most) for share in (value, low, high))
    return Rate(value, min(low, value), max(high, value), reviewed)


def _strata(cells: Sequence[_Cell]) -> list[int | None]:
    return list(dict.fromkeys(cell["stratum"] for cell in cells))


def _total(cells: Sequence[_Cell]) -> Counter[str]:
    total: Counter[str] = Counter()
    for cell in cells:
        total.update({name: count for name, count in cell.items() if name not in ("stratum", "category")})
    return total


def _stratum(counts: Counter[str], sound: int, broken: int) -> Stratum:
    """Dropped items leave the denominator, and so does the same share of the items not sampled."""
    n = sound + broken
    return Stratum(round(counts["size"] * n / (n + counts["dropped"])), n, sound)
