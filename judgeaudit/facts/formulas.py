"""Maths written in LaTeX or in symbols. This reads spelling alone, and does no algebra."""

import re

_FORMULA = re.compile(
    r"\\[a-z]{2}|\w\^|^[(\[][-\d./]+,[-\d., /]+[)\]]$"
    r"|^(?=.*\d)(?=.*(?:[+=].|[a-z]-\d.*[a-z]|\d[a-z] ?-| - .*[a-z]))(?:[-+=/\d(). ]|[a-z](?![a-z]))+$"
)
_LAYOUT = re.compile(r"\\(?:left|right|displaystyle|[!,;: ()\[\]])|\\?\$|\^\{?\\circ\}?")
_TEXT = re.compile(r"\\(?:text|mbox|math)\w*\{([^{}]*)\}")
_FRACTION = re.compile(r"\\frac ?(\d|\{\d+\}) ?(\d|\{\d+\})")
_SPACE_IN_MATHS = re.compile(r"(?<=[-+*/^=,({\[]) +| +(?=[+*/^=,)}\]])|(?<![a-z]{2}) +(?=[-\\(])")


def is_formula(text: str) -> bool:
    """Whether a short text is maths that is more than a number."""
    return (
        len(text) < 200
        and bool(_FORMULA.search(text))
        and len(re.findall(r"(?<![\\\w])[a-z]{3,} ", text)) < 2
    )


def plain_formula(text: str) -> str:
    """One spelling for `\\dfrac{1}{2}`, `\\frac12` and "1/2", without what only sets the layout."""
    text = _TEXT.sub(r"\1", _LAYOUT.sub("", re.sub(r"\\[dt]frac", r"\\frac", text))).replace("\\%", "%")
    text = _FRACTION.sub(lambda it: f" {it[1].strip('{}')}/{it[2].strip('{}')}", text).replace("- ", "-")
    return _SPACE_IN_MATHS.sub("", re.sub(r"(\^|\\sqrt) ?(\w)(?!\w)", r"\1{\2}", text)).strip()
