"""`judgeaudit prompt lint` and `ablate`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from judgeaudit.cli import options as o
from judgeaudit.cli.audit import DryRun
from judgeaudit.cli.audit_flags import with_audit_flags
from judgeaudit.cli.console import progress_bars

Prompt = Annotated[str, Argument(metavar="PROMPT", help="A preset, FILE or FILE:KEY.")]
Best = Annotated[
    Path | None,
    Option("-o", "--output", metavar="FILE", help="Where to write the best prompt, for --prompt."),
]


def lint(prompt: Prompt, placeholders: o.Placeholders = None) -> None:
    """Point at the lines of a judge or answer prompt that may buy leniency."""
    from judgeaudit.cli.prompt_views import show_hints
    from judgeaudit.commands.lint_prompt import lint_prompt

    show_hints(prompt, lint_prompt(prompt, placeholders=o.pairs("--placeholder", placeholders)))


@with_audit_flags(
    *("corpus", "out", "seed", "judges", "prompts", "placeholders", "parser", "repeats"),
    *("families", "probes", "per_family", "all_probes", "corrections"),
    *(
        "columns",
        "encoding",
        "delimiter",
        "sheet",
        "base_url",
        "concurrency",
        "max_calls",
        "price",
        "timeout",
    ),
)
def ablate(arguments: dict[str, Any], output: Best = None, dry_run: DryRun = False) -> None:
    """Measure each clause of one judge's prompt by removing it, and write out the best prompt.

    The sample is sized to --max-calls; without it, each clause is tried on 20 probes a family.
    """
    from judgeaudit.cli.prompt_views import show_ablation
    from judgeaudit.commands.ablate_prompt import estimate, run
    from judgeaudit.options import Options
    from judgeaudit.report.wording import printable

    if dry_run:
        with progress_bars() as progress:
            outline, cost = estimate(Options(**arguments, progress=progress), output)
        return echo(printable(f"{cost.example}\n\n{outline}\nBefore confirming: {cost}".lstrip()))
    with progress_bars() as progress:
        done = run(Options(**arguments, progress=progress), output)
    return show_ablation(done)
