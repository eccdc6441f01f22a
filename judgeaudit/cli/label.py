"""`judgeaudit label`."""

from typing import Annotated

from typer import Option

from judgeaudit.cli import options as flags
from judgeaudit.cli import queue_options as queue

Sample = Annotated[
    int | None,
    Option(
        "--sample",
        min=1,
        metavar="N",
        help="Answers from each system.",
        show_default="the folder's, else 200",
    ),
]


def label(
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
    """Label a blind random sample of real answers, for the judge's real error rates and a corrected score.

    The keys are shown on screen, and can be piped in. An audit in the same folder uses the labels.
    """
    from judgeaudit.commands.label_answers import label_answers
    from judgeaudit.review.terminal import Terminal

    label_answers(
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
