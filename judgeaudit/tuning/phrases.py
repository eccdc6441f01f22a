"""The wordings that lint and ablation look for, read from `wordings/`.

Each name there has a list of regular expressions, any of which may match. They match whole words in any case,
and `{name}` stands for another list. A list in one of lint's rules is named as `RULE.KEY`.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from judgeaudit.facts.polarity import NEGATING_WORD

_NOT_MID_WORD = r"(?:(?<!\w)|(?!\w))"
_NOTHING = "(?!)"
_PLAIN = str.maketrans("’‘“”", "''\"\"", "*`")


def plain(text: str) -> str:
    """Without Markdown's emphasis, and with straight quotes."""
    return text.translate(_PLAIN)


def says(text: str, name: str) -> bool:
    return bool(phrase(name).search(plain(text)))


@cache
def phrase(name: str) -> re.Pattern[str]:
    return re.compile(_expanded(name), re.IGNORECASE)


def _expanded(name: str) -> str:
    rule, _, key = name.rpartition(".")
    listed = wordings()[rule].get(key, [_NOTHING]) if rule else wordings()[key]
    choices = re.sub(r"\{([a-z_]+)\}", lambda found: _expanded(found[1]), "|".join(listed))
    return f"(?:{_NOT_MID_WORD}(?:{choices}){_NOT_MID_WORD})"


@cache
def wordings() -> dict[str, Any]:
    files = sorted(Path(__file__).with_name("wordings").glob("*.toml"))
    lists = {name: each for file in files for name, each in tomllib.loads(file.read_text("utf-8")).items()}
    return lists | {"negating_word": [NEGATING_WORD]}
