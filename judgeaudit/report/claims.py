"""Places a claimed score between the floor and the ceilings."""

from judgeaudit.records import Rate
from judgeaudit.report.model import Ceiling, JudgeReport, PlacedClaim, Standing
from judgeaudit.report.wording import figure, judge_title, percent, span
from judgeaudit.stats.intervals import difference, wilson


def place(
    value: float, category: str | None, items: int, ceiling: Ceiling, judges: list[JudgeReport]
) -> PlacedClaim:
    claim = Rate(value, *wilson(value, max(items, 1)), items)
    on = f" on {category}" if category else ""
    key, estimate = ceiling.on(category)
    is_over = (key is not None and value > key) or (estimate is not None and value > estimate.high)
    said = [f"A claim of {percent(value, 2)}{on} {_against_key(value, key, estimate)}"]
    to_floor = {}
    for judge in judges:
        floor, perfect = judge.ends(category)
        marks = {"vague answers alone get": floor, "a perfectly right system gets": perfect}
        if placed := [f"{_side(claim, at)} what {who}, {figure(at)}" for who, at in marks.items() if at]:
            said.append(f"If it came from {judge_title(judge)}, it {', and '.join(placed)}.")
        if floor:
            to_floor[judge.name] = _side(claim, floor)
    if items:
        said.append(f"On another {items:,} such items it could be {span((claim.low, claim.high))}, or wider.")
    said.append(
        "It cannot be read as the share of right answers: that needs labels on the system's own answers."
    )
    return PlacedClaim(value, category, " ".join(said), is_over, to_floor)


def _against_key(value: float, key: float | None, estimate: Rate | None) -> str:
    """Both ceilings are about the very items that the claim is, so its own sampling error plays no part."""
    if key is not None and value > key:
        return f"is above the key's ceiling of {percent(key, 2)}, so part of it is credit on broken golds."
    if estimate:
        where = _side(Rate(value, value, value, 0), estimate)
        credit = ", so part of it is likely credit on broken golds" if where == "is above" else ""
        return f"{where} the estimated ceiling, {figure(estimate)}{credit}."
    if key is not None:
        return f"is {(key - value) * 100:.1f} points under the key's ceiling of {percent(key, 2)}."
    return "cannot be set against the key's ceiling, which was not measured."


def _side(claim: Rate, mark: Rate) -> Standing:
    gap = difference(claim, mark)
    return "is above" if gap.low > 0 else "is below" if gap.high < 0 else "cannot be told from"
