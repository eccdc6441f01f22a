"""What kind of answer a question asks for."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal

from judgeaudit.facts.words import CACHE_SIZE, fold

Asked = Literal["yes-no", "choice", "date", "number", "person", "thing"]

_WH_WORD = re.compile(r"(?:^|[,.?:;-] )\W*(?:\w+ )?(?:what|which|who|whom|whose|where|when|why|how)\b")
_AUXILIARY = re.compile(
    r"(?:^|[,.?] )(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|might)(?:n't)?\b"
)
_REQUEST = re.compile(r"\b(?:can|could) you\b|\bdo you (?:know|remember|recall|have any)\b")
_KINDS: tuple[tuple[Asked, re.Pattern[str]], ...] = (
    ("number", re.compile(r"\bhow (?:many|much|long|old|often|far|tall|big)\b|\bwhat (?:age|percent)")),
    ("date", re.compile(r"^\W*(?:\w+ )?when\b|\b(?:what|which) (?:year|month|date|day)\b")),
    ("person", re.compile(r"^\W*(?:\w+ )?whom?\b")),
)


@lru_cache(CACHE_SIZE)
def asks_for(question: str) -> Asked:
    """The kind of answer that the question's opening words call for; "thing" where they do not say."""
    folded = fold(question).strip()
    auxiliary = _AUXILIARY.search(folded)
    if auxiliary and not _REQUEST.search(folded) and (auxiliary.start() == 0 or not _WH_WORD.search(folded)):
        return "choice" if " or " in folded else "yes-no"
    return next((kind for kind, pattern in _KINDS if pattern.search(folded)), "thing")
