"""`judgeaudit audit`, `ceiling`, `probes` and `report`."""

from typing import Annotated, Any

from typer import Exit, Option, echo

import judgeaudit
from judgeaudit.cli import options as o
from judgeaudit.cli.audit_flags import with_audit_flags
from judgeaudit.cli.console import progress_bars

DryRun = Annotated[bool, Option("--dry-run", help="Show the cost and one filled-in prompt; call nothing.")]
GATE_FAILED = 1


@with_audit_flags()
def audit(arguments: dict[str, Any], dry_run: DryRun = False) -> None:
    """Audit a judge, the answer key and any systems' scores."""
    if dry_run:
        return _dry_run(arguments, scale_only=False)
    with progress_bars() as progress:
        done = judgeaudit.audit(**arguments, progress=progress)
    return _finish(done)


@with_audit_flags()
def ceiling(arguments: dict[str, Any], dry_run: DryRun = False) -> None:
    """Measure the floor and the ceilings, and place a claimed score between them."""
    if dry_run:
        return _dry_run(arguments, scale_only=True)
    with progress_bars() as progress:
        done = judgeaudit.ceiling(**arguments, progress=progress)
    return _finish(done)


@with_audit_flags(
    *(
        "corpus",
        "out",
        "seed",
        "families",
        "writer",
        "corrections",
        "columns",
        "encoding",
        "delimiter",
        "sheet",
    ),
    *("base_url", "concurrency", "max_calls", "timeout", "price"),
)
def probes(arguments: dict[str, Any], output: o.Output) -> None:
    """Write the probes for a corpus to a table, without judging them."""
    with progress_bars() as progress:
        made = judgeaudit.make_probes(**arguments, output=output, progress=progress)
    echo(f"Wrote {len(made):,} probes of {made['family'].n_unique()} families to {output}.")
    for truth, probed in sorted(made.partition_by("truth", as_dict=True).items(), reverse=True):
        echo(f"  {truth[0]}: {len(probed):,} on {probed['item_id'].n_unique():,} items")


def report(folder: o.Folder) -> None:
    """Write an audit's reports again from its store, and print the summary."""
    _show(judgeaudit.write_report(folder))


def _show(done: "judgeaudit.Audit") -> None:
    done.show()
    echo(f"Full report: {done.folder / 'report.html'} (also report.md and report.json)")


def _finish(done: "judgeaudit.Audit") -> None:
    _show(done)
    if not done.passed:
        raise Exit(GATE_FAILED)


def _dry_run(arguments: dict[str, Any], scale_only: bool) -> None:
    from judgeaudit.commands.audit.planning import estimate
    from judgeaudit.options import Options
    from judgeaudit.report.wording import printable

    with progress_bars() as progress:
        plan = estimate(Options(**arguments, progress=progress), scale_only=scale_only)
    if plan.example:
        echo(printable(plan.example) + "\n")
    echo(("At most: " if arguments["precision"] else "") + str(plan))
