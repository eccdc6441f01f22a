"""The failures a user can act on. The command line prints their message and no traceback."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input or usage (exit 2). The message is one line: the file, the place and the fix."""


class StoreError(InputError):
    """The store is damaged or cannot be written, as on a full disk (exit 2)."""


class JudgeError(RuntimeError):
    """A model could not be run to the end (exit 3). Finished calls are already stored."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The second half of an error about a misspelt name."""
    from rapidfuzz import fuzz, process

    choices = list(known)
    if close := process.extractOne(name, choices, scorer=fuzz.ratio, processor=str.lower, score_cutoff=60):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(choices[:20])}." if choices else "Check the name."
