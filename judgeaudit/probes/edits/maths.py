"""Other forms of a formula in LaTeX. math-verify says which of them mean the same."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from random import Random
from typing import Any

_FRACTION = re.compile(r"\\[dt]?frac ?(?:\{([^{}]*)\}|(\d)) ?(?:\{([^{}]*)\}|(\d))")
_NUMERAL = re.compile(r"(?<![_.\d])(?<!_\{)(?!10\^)\d+")
_SUM = re.compile(r"([^-+=,({]+?) ?\+ ?([^-+=,]+)")
_COSTLY = re.compile(
    r"\^\{[^}]*\^|\^\w+\^|\^\{?\d{4}|\)\^\{?\d\d|(?:\d{4}|[!)}])!|\\(?:sum|prod|int|lim)(?![a-z])"
)
_LONGEST = 200  # characters


@lru_cache(64)
def _parsed(formula: str) -> list[Any]:
    from math_verify import parse

    logging.getLogger("math_verify").setLevel(logging.ERROR)  # it warns of the missing time limit
    found: list[Any] = parse(f"${formula}$", fallback_mode="no_fallback", parsing_timeout=None)
    return found


def equivalent(gold: str, other: str) -> bool | None:
    """Whether two formulas mean the same. None where that cannot be worked out, or might take very long.

    A time limit would give other probes on a busy machine, so costly formulas are known by their form.
    """
    from math_verify import verify

    formulas = gold, other.strip("$ ")
    if any(len(it) > _LONGEST or _COSTLY.search(it) or not _parsed(it) for it in formulas):
        return None
    try:
        return bool(verify(*map(_parsed, formulas), timeout_seconds=None, raise_on_error=True))
    except Exception:  # sympy raises all sorts on what it cannot compare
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
