"""Other forms of a formula in LaTeX. math-verify says which of them mean the same."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from random import Random
from typing import Any

_FRACTION = re.compile(r"\\[dt]?frac ?(?:\{([^{}]*)\}|(\d)) ?(?:\{([^{}]*)\}|(\d))")
_NUMERAL = re.compile(r"(?<![_.\d])(?<!_\{)(?!10\^)\d+")
_SUM = re.compile(r"([^-+=,({]+?) ?\+ ?([^-+=,]+)")
_LONGEST = 200  # characters


@lru_cache(64)
def _parsed(formula: str) -> list[Any]:
    from math_verify import parse

    found: list[Any] = parse(f"${formula}$", fallback_mode="no_fallback", parsing_timeout=_patience())
    return found


def _patience() -> int | None:
    """math-verify's time limit is a signal, which only the main thread may set."""
    return 5 if threading.current_thread() is threading.main_thread() else None


def equivalent(gold: str, other: str) -> bool | None:
    """Whether two formulas mean the same. None where that cannot be worked out."""
    from math_verify import verify
    from math_verify.errors import TimeoutException

    if max(len(gold), len(other)) > _LONGEST or not (_parsed(gold) and _parsed(other := other.strip("$ "))):
        return None
    try:
        return bool(verify(_parsed(gold), _parsed(other), timeout_seconds=_patience(), raise_on_error=True))
    except (Exception, TimeoutException):  # sympy raises all sorts on what it cannot compare
        return None


def slips(formula: str, rng: Random) -> Iterator[str]:
    """The formula with one number changed, a sign turned, or a fraction upside down."""
    found = [_FRACTION.sub(lambda it: rf"\frac{{{it[3] or it[4]}}}{{{it[1] or it[2]}}}", formula, count=1)]
    for number in _NUMERAL.finditer(formula):
        new = str(int(number[0]) + rng.choice((1, 2)) * ceil(max(1, int(number[0])) / 6))
        found.append(formula[: number.start()] + new + formula[number.end() :])
    for sign in re.finditer(r"(?<=[\w}) ])[-+]", formula):
        found.append(formula[: sign.start()] + "+-"[sign[0] == "+"] + formula[sign.end() :])
    for new in rng.sample(found, len(found)):
        if new != formula and "}{1}" not in new and equivalent(formula, new) is False:
            yield new


def respellings(formula: str, rng: Random) -> Iterator[str]:
    """The same formula: a decimal for a fraction, a slash for a bar, terms in another order, other markup."""
    found = [_FRACTION.sub(_slashed, formula), _FRACTION.sub(_decimal, formula)]
    if terms := _SUM.fullmatch(formula):
        found.append(f"{terms[2]} + {terms[1]}")
    plain = re.sub(r"\\left|\\right|\\!", "", formula).replace(r"^\circ", "°")
    markup = [
        plain,
        formula.replace(r"\frac", r"\dfrac"),
        re.sub(r"\\sqrt\{(\d+)\}$", r"(\1)^{1/2}", formula),
    ]
    for new in (*rng.sample(found, len(found)), *markup):
        if new != formula and equivalent(formula, new):
            yield new


def _slashed(fraction: re.Match[str]) -> str:
    top, bottom = fraction[1] or fraction[2], fraction[3] or fraction[4]
    after_number = fraction.string[: fraction.start()].rstrip()[-1:].isdigit()  # a mixed number
    return f"{top}/{bottom}" if f"{top}{bottom}".isdigit() and not after_number else fraction[0]


def _decimal(fraction: re.Match[str]) -> str:
    top, _, bottom = _slashed(fraction).partition("/")
    ends = bottom.isdigit() and top.isdigit() and int(bottom) and int(top) * 10**4 % int(bottom) == 0
    return f"{int(top) / int(bottom):.4f}".rstrip("0").rstrip(".") if ends else fraction[0]
