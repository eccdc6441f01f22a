"""Can I trust this key?"""

from collections.abc import Iterator
from itertools import groupby

from judgeaudit.report import links
from judgeaudit.report.model import Figures, Headline, RankMove, Tone
from judgeaudit.report.wording import count, joined, named, percent, span


def headline(figures: Figures) -> Headline:
    link, said = links.Links(), []
    key, estimate, flags = figures.ceiling.key, figures.ceiling.estimated, figures.flags
    tone: Tone = "bad" if key and key.errors else "unknown"
    verdict = "The answer key has not been reviewed"
    if key:
        errors = link(f"{key.errors:,} of {count(key.items, 'gold answer')}", links.ERRORS)
        verdict = f"{errors} {'is' if key.errors == 1 else 'are'} known to be wrong"
        said.append(f"That puts the ceiling at {link(percent(key.value), links.CEILINGS)} or lower.")
    if estimate:
        wrong = link(span((1 - estimate.high, 1 - estimate.low)), links.CEILINGS)
        said = [f"From a reviewed random sample, {wrong} of all golds are wrong."]
        tone = "good" if estimate.low >= 0.95 else tone
    if flags and flags.count:
        strong = link(f"{flags.strong:,} of them strongly", links.STRONG_FLAGS)
        said.append(f"The checks flag {link(count(flags.count, 'item'), links.FLAGS)}, {strong}.")
    elif flags:
        said.append("The checks flag no item, which does not show that every gold is right.")
    return Headline(verdict, " ".join(said) or "It was not checked in this run.", tone, link)


def findings(figures: Figures) -> Iterator[str]:
    opening, key, flags = headline(figures), figures.ceiling.key, figures.flags
    yield f"{opening.verdict}. {opening.detail}"
    if flags and flags.count:
        decided = f" The corrections already cover {flags.decided:,} of them." if flags.decided else ""
        yield f"Flags are reasons to look, not errors.{decided}"
    if key and key.made_answerable:
        yield f"The corrections give a gold to {count(key.made_answerable, 'item')} marked unanswerable."
    for judge, moves in groupby(figures.rank_moves, lambda move: move.judge):
        how = "Without the items in error" if judge == "recorded" else "With the corrections"
        yield f"{how}, under {named(judge)}, {_moves(list(moves))}."


def _moves(moves: list[RankMove]) -> str:
    moved = [move for move in moves if move.rank_before != move.rank_after]
    furthest = max(moves, key=lambda move: abs(move.after.value - move.before.value))
    changes = joined(
        f"{move.system} goes from {percent(move.before.value)} to {percent(move.after.value)}"
        + (f" (rank {move.rank_before} to {move.rank_after})" if moved else "")
        for move in moved or [furthest]
    )
    return f"{changes}, the furthest of any; no rank moves" if len(moves) > 1 and not moved else changes
