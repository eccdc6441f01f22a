"""The second half of an error about a misspelt name."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggest(name: str, known: Iterable[str]) -> str:
    choices = list(known)
    if close := get_close_matches(name.lower(), choices, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(choices[:20])}." if choices else "Check the name."
