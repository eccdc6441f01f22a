"""`judgeaudit prompt lint` and `ablate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, echo

import judgeaudit
from judgeaudit.cli.console import progress_bars
from judgeaudit.cli.flags import Corpus, DryRun, given

Prompt = Annotated[str, Argument(metavar="PROMPT", help="A preset, FILE or FILE:KEY.")]
Best = Annotated[
    Path | None,
    Option("-o", "--output", metavar="FILE", help="Where to write the best prompt, for --prompt."),
]


def lint(ctx: Context, prompt: Prompt) -> None:
    """Point at the lines of a judge or answer prompt that may buy leniency."""
    from judgeaudit.cli.prompt_views import show_hints

    show_hints(prompt, judgeaudit.lint_prompt(prompt, **given(ctx)))


def ablate(ctx: Context, corpus: Corpus, output: Best = None, dry_run: DryRun = False) -> None:
    """Measure each clause of one judge's prompt by removing it, and write out the best prompt.

    The sample is sized to --max-calls; without it, each clause is tried on 20 probes a family.
    """
    from judgeaudit.cli.prompt_views import show_ablation
    from judgeaudit.commands.ablate_prompt import estimate, run
    from judgeaudit.report.wording import printable

    if dry_run:
        with progress_bars() as progress:
            outline, cost = estimate(corpus, given(ctx) | {"progress": progress}, output)
        return echo(printable(f"{cost.example}\n\n{outline}\nBefore confirming: {cost}".lstrip()))
    with progress_bars() as progress:
        done = run(corpus, given(ctx) | {"progress": progress}, output)
    return show_ablation(done)
