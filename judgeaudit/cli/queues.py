"""`judgeaudit gold review` and `label`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

import judgeaudit
from judgeaudit.cli.flags import Corpus, given

Sample = Annotated[int | None, Option("--sample", metavar="N", help="The size of the random sample.")]
Seed = Annotated[
    int | None,
    Option("--seed", min=0, max=2**32, metavar="N", help="Seeds the sample; else the folder's seed, or 0."),
]
SheetOut = Annotated[
    Path | None,
    Option("-o", "--output", metavar="FILE", help="Writes the queue as a spreadsheet, and does not open it."),
]
SheetIn = Annotated[
    Path | None, Option("--import", metavar="FILE", help="Saves the decisions in a sheet that -o wrote.")
]
CheckProbes = Annotated[
    bool, Option("--check-probes", help="Labels the probes of the folder's audit, in place of real answers.")
]
By = Annotated[str, Option("--by", metavar="NAME", help="Who is deciding; kept with each decision.")]


def review(
    ctx: Context,
    corpus: Corpus,
    sample: Sample = None,
    seed: Seed = None,
    output: SheetOut = None,
    filled: SheetIn = None,
    by: By = "",
) -> None:
    """Decide about suspect golds, or with --sample about random ones, for the estimated ceiling.

    The keys are shown on screen, and can be piped in. Each decision is saved at once.
    """
    judgeaudit.review_gold(corpus, sample=sample, seed=seed, by=by, **_sitting(output, filled), **given(ctx))


def label(
    ctx: Context,
    corpus: Corpus,
    check_probes: CheckProbes = False,
    sample: Sample = None,
    seed: Seed = None,
    output: SheetOut = None,
    filled: SheetIn = None,
    by: By = "",
) -> None:
    """Label a blind random sample of real answers, for the judge's real error rates and a corrected score.

    The keys are shown on screen, and can be piped in. An audit in the same folder uses the labels.
    """
    judgeaudit.label_answers(
        corpus,
        check_probes=check_probes,
        sample=sample,
        seed=seed,
        by=by,
        **_sitting(output, filled),
        **given(ctx),
    )


def _sitting(output: Path | None, filled: Path | None) -> dict[str, Any]:
    from judgeaudit.review.terminal import Terminal

    return {"output": output, "filled": filled, "keyboard": not (output or filled), "progress": Terminal()}
