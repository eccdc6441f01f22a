"""Where a judge's acceptance ends as probes get further from the gold."""

from collections.abc import Mapping

from judgeaudit.records import Rate


def edge(curve: Mapping[float, Rate]) -> tuple[float | None, float | None]:
    """The greatest severity that is mostly accepted, and the least beyond it, which is mostly rejected.

    This is the single step that contradicts the fewest verdicts, so one noisy level does not move it. Either
    side is None where every level lies on the other.
    """
    levels = sorted(curve)
    gains = [0.0]
    for level in levels:
        gains.append(gains[-1] + curve[level].n * (curve[level].value - 0.5))
    step = gains.index(max(gains))
    return levels[step - 1] if step else None, levels[step] if step < len(levels) else None
