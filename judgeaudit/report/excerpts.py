"""Cuts users' texts to size, keeping in sight what a probe changed."""

import re
from itertools import accumulate

from judgeaudit.report.wording import printable

LEAST_CONTEXT = 12
Marked = list[str]
"""A text in pieces, of which every second one differs from the text that it was compared with."""

# Spans to compare, for display only. Chinese and Japanese have no spaces, so they go by the character.
_PIECE = re.compile(r"[^\W\u3040-\u9fff]+|.", re.DOTALL)


def clip(text: str, most: int = 2000) -> str:
    """Printable text of about `most` characters. The end is kept, as a reply's verdict is often there."""
    text = printable(text)
    if len(text) <= most + 40:
        return text
    tail = most // 3
    return f"{text[: most - tail]} [… {len(text) - most:,} characters left out …] {text[-tail:]}"


def compared(gold: str, answer: str, most: int) -> tuple[Marked, Marked]:
    """Both texts, in about `most` characters each. Where they are alike, their differences are marked."""
    from rapidfuzz.distance import Indel

    first, second = (_PIECE.findall(printable(text)) for text in (gold, answer))
    runs: list[list[str]] = [["", ""]]  # shared and differing by turns, each as the two texts have it
    for step in Indel.opcodes(first, second):
        ours, theirs = first[step.src_start : step.src_end], second[step.dest_start : step.dest_end]
        differs = step.tag != "equal" or not any(map(str.isalnum, ours))
        if differs == len(runs) % 2:
            runs.append(["", ""])
        runs[-1] = [runs[-1][0] + "".join(ours), runs[-1][1] + "".join(theirs)]
    shared = sum(len(run[0]) for run in runs[::2])
    if shared < min(len(gold), len(answer)) / 2:
        return [clip(gold, most)], [clip(answer, most)]
    return _around([run[0] for run in runs], most), _around([run[1] for run in runs], most)


def _around(pieces: Marked, most: int) -> Marked:
    """Shortens the long pieces until all fit, keeping the text that is nearest to a difference."""
    room, kept = most, pieces
    while sum(map(len, kept)) > most and room > LEAST_CONTEXT:
        room = room * 4 // 5
        kept = [
            _shortened(
                piece, room * (place > 0 or not pieces[1:]), room * (place < len(pieces) - 1 or place % 2)
            )
            for place, piece in enumerate(pieces)
        ]
    fitting = sum(length <= most for length in accumulate(map(len, kept)))
    return kept if fitting == len(kept) else [*kept[:fitting], *[""] * (fitting % 2), "…"]


def _shortened(piece: str, head: int, tail: int) -> str:
    if len(piece) <= head + tail + 3:
        return piece
    start, end = piece[:head], piece[len(piece) - tail :]
    return f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"
