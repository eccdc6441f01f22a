"""Places a claimed score between the floor and the ceilings."""

from judgeaudit.records import Rate
from judgeaudit.report.model import Ceiling, Claim, JudgeReport
from judgeaudit.report.wording import figure, judge_title, percent, span
from judgeaudit.stats.intervals import difference, wilson


def place(
    value: float, category: str | None, items: int, ceiling: Ceiling, judges: list[JudgeReport]
) -> Claim:
    claim = Rate(value, *wilson(value, max(items, 1)), items)
    on = f" on {category}" if category else ""
    said = [f"A claim of {percent(value, 2)}{on} {_against_key(value, category, ceiling)}"]
    for judge in judges:
        floor = judge.floor_by_category.get(category) if category else judge.floor
        perfect = judge.perfect_system_by_category.get(category) if category else judge.perfect_system
        if floor or perfect:
            said.append(f"If it came from {judge_title(judge)}, it {_against_judge(claim, floor, perfect)}.")
    if items:
        said.append(
            f"On {items:,} items, sampling error alone spans at least {span((claim.low, claim.high))}."
        )
    said.append(
        "It cannot be read as the share of right answers: that needs labels on the system's own answers."
    )
    return Claim(value, category, " ".join(said))


def _against_key(value: float, category: str | None, ceiling: Ceiling) -> str:
    key = ceiling.key and (ceiling.key.by_category.get(category) if category else ceiling.key.value)
    estimate = ceiling.estimated_by_category.get(category) if category else ceiling.estimated
    if isinstance(key, float) and value > key:
        return (
            f"is above the key's ceiling of {percent(key, 2)}, so part of it is credit on items whose gold "
            "is broken."
        )
    if estimate:
        where = "above" if value > estimate.high else "below" if value < estimate.low else "within"
        credit = ", so part of it is likely credit on broken golds" if where == "above" else ""
        return f"is {where} the estimated ceiling, {span((estimate.low, estimate.high))}{credit}."
    if isinstance(key, float):
        return f"is {(key - value) * 100:.1f} points under the key's ceiling of {percent(key, 2)}."
    return "cannot be set against the key's ceiling, which was not measured."


def _against_judge(claim: Rate, floor: Rate | None, perfect: Rate | None) -> str:
    if floor and difference(claim, floor).low <= 0:
        how = "is no more than" if claim.value <= floor.value else "cannot be told from what"
        return f"{how} vague answers alone can get, {figure(floor)}"
    said = []
    if floor:
        said.append(f"shows more than vague answers alone get ({percent(floor.value)})")
    if perfect:
        right = f"what a perfectly right system gets ({percent(perfect.value)})"
        gap = difference(claim, perfect)
        if gap.low > 0:
            said.append(f"exceeds {right}, so it reflects more than right answers")
        else:
            said.append(f"falls short of {right}" if gap.high < 0 else f"cannot be told from {right}")
    return " and ".join(said)
