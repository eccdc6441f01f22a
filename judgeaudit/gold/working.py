"""Whether a figure is another in a different scale, or can be worked out from others."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from judgeaudit.facts import Quantity

_SCALES = (1, 1e3, 1e6, 1e9, 1e-3, 1e-6, 1e-9)
_PERIODS = (7, 12, 24, 52, 60, 365)  # a monthly fee makes a yearly one
_DECOYS = (0.61, 0.67, 0.73, 0.83, 1.19, 1.31, 1.43, 1.57)
_MOST_OPERANDS, _LONGEST_ROW = 300, 8


def restates(figure: Quantity, others: Iterable[Quantity], scale: float) -> bool:
    """Whether one of the others is the figure, to its own rounding. `scale` is that of a bare figure."""
    slack = 0 if figure.step == 1 else _slack(figure)
    return any(abs(other.value / times - figure.value) <= slack for other in others for times in (1, scale))


class Operands:
    """A source's figures, without their signs: in a table these, and "in millions", stand apart."""

    def __init__(self, figures: Iterable[Quantity]) -> None:
        given = [figure for figure in figures if figure.value]
        self._values = [abs(figure.value) for figure in given]
        self._ordered = sorted(self._values)
        self._amounts = sorted(abs(figure.value) for figure in given if figure.unit != "percent")

    def state(self, figure: Quantity) -> bool:
        values = self._amounts if figure.currency else self._ordered
        return not figure.value or any(_has(values, *bounds) for bounds in _readings(figure, 1))

    def chance(self, figure: Quantity) -> float:
        """1 if no working gives the figure; else the share of figures near it that some working gives too.

        Among a hundred operands nearly any figure is some pair's ratio, so that this one is proves nothing.
        """
        if not self._give(figure, 1):
            return 1
        return sum(self._give(figure, times) for times in _DECOYS) / len(_DECOYS)

    def _give(self, figure: Quantity, times: float) -> bool:
        readings = list(_readings(figure, times))
        if any(_has(self._ordered, readings[0][0] / count, readings[0][1] / count) for count in _PERIODS):
            return True
        for at, one in enumerate(self._values[:_MOST_OPERANDS]):
            row = enumerate(accumulate(self._values[at : at + _LONGEST_ROW]), 1)
            totals = [value for length, total in row if length > 1 for value in (total, total / length)]
            if any(low <= total <= high for low, high in readings for total in totals):
                return True
            if any(
                _has(self._ordered, *bounds, besides=one) for bounds in _partners(one, figure.unit, readings)
            ):
                return True
        return False


def _has(ordered: list[float], low: float, high: float, besides: float | None = None) -> bool:
    at = bisect_left(ordered, low)
    return [value for value in ordered[at : at + 2] if value <= high] not in ([], [besides])


def _partners(one: float, unit: str, readings: list[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    """Where a second operand would lie, for each working that could give the figure from the first."""
    for low, high in readings:
        yield from ((low - one, high - one), (low + one, high + one))  # a sum, a difference
    low, high = readings[0]
    if unit == "percent":
        least, most = one * low / 100, one * high / 100
        yield from ((least, most), (one + least, one + most), (one - most, one - least))  # share, rise, fall
    else:
        yield from ((one * low, one * high), (low / one, high / one))  # a ratio, a product
        yield 100 * low / one, 100 * high / one  # so many percent of it


def _readings(figure: Quantity, times: float) -> Iterator[tuple[float, float]]:
    """The least and the most that the figure stands for, in each scale that its source may use."""
    slack = _slack(figure)
    value = abs(figure.value)
    value += round(value * (times - 1) / (2 * slack)) * 2 * slack
    for scale in _SCALES if figure.currency or value >= 1000 else (1,):
        yield (value - slack) * scale, (value + slack) * scale


def _slack(figure: Quantity) -> float:
    """Half of the last written digit. The zeros of "1577.00" and "8.70" only pad it."""
    decimals = figure.number.text.partition(".")[2]
    step: float = figure.step * 10 ** (len(decimals) - len(decimals.rstrip("0")))
    return max(step, figure.high - figure.low) / 2
