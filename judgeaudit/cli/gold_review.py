"""`judgeaudit gold review`."""

from typing import Annotated

from typer import Option

from judgeaudit.cli import options as flags
from judgeaudit.cli import queue_options as queue

Sample = Annotated[
    int | None,
    Option(
        "--sample", min=1, metavar="N", help="Review a random sample of N items, for the estimated ceiling."
    ),
]


def review(
    corpus: flags.Corpus,
    results: flags.Results = None,
    corrections: flags.Corrections = None,
    sample: Sample = None,
    seed: queue.Seed = None,
    output: queue.SheetOut = None,
    filled: queue.SheetIn = None,
    by: queue.By = "",
    out: flags.Out = None,
    column: flags.Columns = None,
    encoding: flags.Encoding = None,
    delimiter: flags.Delimiter = None,
    sheet: flags.Sheet = None,
) -> None:
    """Decide about suspect golds, by keyboard or spreadsheet. Each decision is saved at once.

    The keys are shown on screen, and can be piped in. DIR/corrections.csv holds the decisions.
    """
    from judgeaudit.commands.review_gold import review_gold
    from judgeaudit.review.terminal import Terminal

    review_gold(
        corpus,
        results=results or (),
        corrections=corrections or (),
        sample=sample,
        seed=seed,
        output=output,
        filled=filled,
        keyboard=output is None and filled is None,
        by=by,
        out=out,
        columns=flags.pairs("--column", column),
        encoding=encoding,
        delimiter=delimiter,
        sheet=sheet,
        progress=Terminal(),
    )
