"""Working through a queue by keyboard."""

from collections import deque
from contextlib import suppress
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.review.queue import Card, Choice, Queue, decided
from judgeaudit.review.terminal import Terminal

_SKIP, _UNDO, _QUIT = Choice("s", "skip"), Choice("u", "undo"), Choice("q", "quit")


def run(queue: Queue[Any], terminal: Terminal) -> None:
    """Show each undecided entry until a quit or the end of input. Undo reaches into earlier sittings."""
    keys = queue.keys
    behind = [(key, True) for key in decided(queue)]  # each with whether it was decided, not skipped
    standing = queue.standing()
    ahead = deque(key for key in keys if key not in standing)
    notice = ""
    with suppress(EOFError, KeyboardInterrupt):
        while keys:
            card = queue.card(ahead[0]) if ahead else Card("End of the queue", (), ())
            choices = (*card.choices, _SKIP, _UNDO, _QUIT) if ahead else (_UNDO, _QUIT)
            done = sum(was_decided for _, was_decided in behind)
            terminal.show(card, choices, f"{done} of {len(keys)} decided", notice)
            try:
                choice, text = terminal.read(choices)
                if choice == _QUIT:
                    return
                notice = _step(queue, choice, text, ahead, behind)
            except InputError as error:
                # Piped keys cannot see a refusal, and the rest of them would land on the wrong entries.
                if not terminal.interactive:
                    if ahead:
                        raise
                    return
                notice = str(error)


def _step(
    queue: Queue[Any], choice: Choice, text: str, ahead: deque[str], behind: list[tuple[str, bool]]
) -> str:
    """Carry out one choice, and return what to say of it."""
    if choice == _UNDO:
        if not behind:
            return "Nothing to undo."
        key, was_decided = behind.pop()
        if was_decided:
            queue.save({key: None})
        ahead.appendleft(key)
        return "Undone."
    if choice == _SKIP:
        behind.append((ahead.popleft(), False))
        return "Skipped. It comes back next time."
    if choice.asks and not text:
        raise InputError(f"Nothing was typed after `{choice.name}`, so nothing was saved.")
    if (said := queue.act(ahead[0], choice.name, text)) is None:
        return ""
    queue.save({ahead[0]: said})
    behind.append((ahead.popleft(), True))
    return f"Saved: {choice.name} {text}".strip()
