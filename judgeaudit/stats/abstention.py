"""Does a system refuse the unanswerable more than the answerable?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import InputError
from judgeaudit.records import Rate
from judgeaudit.stats.intervals import difference, grouped_rate, independent_rate

if TYPE_CHECKING:
    from numpy.typing import NDArray

FOLDS = 5
CURVE_POINTS = 100


@dataclass(frozen=True, slots=True)
class Abstention:
    adversarial_abstain: Rate  # refusals among unanswerable items
    false_abstain: Rate  # refusals among answerable items
    discrimination: Rate  # the first less the second


@dataclass(frozen=True, slots=True)
class Threshold:
    """What refusing every answer with a confidence below `threshold` gives."""

    threshold: float
    adversarial_abstain: float
    false_abstain: float


@dataclass(frozen=True, slots=True)
class Sweep:
    auc: Rate
    curve: list[Threshold]
    best: Threshold  # chosen and scored on the same answers, so flattering
    held_out: Abstention | None  # each fold of groups scored at the threshold chosen on the others


def abstention(adversarial: Rate, false: Rate) -> Abstention:
    return Abstention(adversarial, false, difference(adversarial, false))


def discrimination(
    adversarial_abstained: int, unanswerable: int, false_abstained: int, answerable: int
) -> Abstention:
    """Both refusal rates and their difference, from counts. The intervals take items as independent."""
    for refused, total in ((adversarial_abstained, unanswerable), (false_abstained, answerable)):
        if total < 1 or not 0 <= refused <= total:
            raise InputError(f"{refused} of {total} is not a count of refusals. Give refusals, then items.")
    return abstention(
        independent_rate(adversarial_abstained, unanswerable), independent_rate(false_abstained, answerable)
    )


def sweep(confidences: Sequence[float], answerable: Sequence[bool], groups: Sequence[str]) -> Sweep | None:
    """Every refusal threshold on a confidence. None unless there are items of both kinds."""
    import numpy as np

    confidence, has_answer = np.array(confidences), np.array(answerable)
    if has_answer.all() or not has_answer.any():
        return None
    group = np.unique(groups, return_inverse=True)[1]
    if not group.any():
        group = np.arange(len(group))
    curve = _curve(confidence, has_answer)
    shown = np.unique(np.linspace(0, len(curve) - 1, CURVE_POINTS).round().astype(int))
    return Sweep(
        _auc(confidence, has_answer, group),
        [Threshold(*point) for point in curve[shown].tolist()],
        _best(curve),
        _held_out(confidence, has_answer, group),
    )


def _curve(confidence: NDArray[Any], has_answer: NDArray[Any]) -> NDArray[Any]:
    import numpy as np

    cuts = np.unique(confidence)
    refused = [
        np.searchsorted(np.sort(confidence[side]), cuts) / side.sum() for side in (~has_answer, has_answer)
    ]
    return np.column_stack([cuts, *refused])


def _best(curve: NDArray[Any]) -> Threshold:
    return Threshold(*curve[(curve[:, 1] - curve[:, 2]).argmax()].tolist())


def _held_out(confidence: NDArray[Any], has_answer: NDArray[Any], group: NDArray[Any]) -> Abstention | None:
    import numpy as np

    refused = np.zeros(len(group))
    for fold in range(FOLDS):
        scored = group % FOLDS == fold
        if has_answer[~scored].all() or not has_answer[~scored].any():
            return None
        chosen = _best(_curve(confidence[~scored], has_answer[~scored]))
        refused[scored] = confidence[scored] < chosen.threshold
    rates = []
    for side in (~has_answer, has_answer):
        value, n = float(refused[side].mean()), int(side.sum())
        rates.append(_rate(value, n, n, (refused[side] - value) / n, group[side]))
    return abstention(*rates)


def _auc(confidence: NDArray[Any], has_answer: NDArray[Any], group: NDArray[Any]) -> Rate:
    """The chance that an answerable item has the higher confidence, with DeLong's variance by group."""
    import numpy as np

    def share_below(side: NDArray[Any]) -> NDArray[Any]:
        others = np.sort(confidence[~side])
        ends = np.searchsorted(others, confidence[side]) + np.searchsorted(others, confidence[side], "right")
        return np.asarray(ends / (2 * len(others)))

    wins, losses = share_below(has_answer), 1 - share_below(~has_answer)
    value = float(wins.mean())
    influence = np.empty(len(group))
    influence[has_answer] = (wins - value) / len(wins)
    influence[~has_answer] = (losses - value) / len(losses)
    return _rate(value, len(group), min(len(wins), len(losses)), influence, group)


def _rate(value: float, n: int, size: int, influence: NDArray[Any], group: NDArray[Any]) -> Rate:
    """The jackknife over groups, as in the store's `rates` macro."""
    import numpy as np

    _, index, members = np.unique(group, return_inverse=True, return_counts=True)
    if len(members) == 1:
        return grouped_rate(value, n, size, 1, 0.0)
    mass = members / len(group)
    variance = float(((np.bincount(index, influence) / (1 - mass)) ** 2).sum()) * (1 - 1 / len(members))
    return grouped_rate(value, n, size, 1 / float((mass**2).sum()), variance)
