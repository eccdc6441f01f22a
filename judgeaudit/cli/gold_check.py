"""`judgeaudit gold check`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option, echo

from judgeaudit.cli import options as flags

_SHOWN = 5


def _calls(flag: str, help: str, **more: Any) -> object:
    return Option(flag, help=help, rich_help_panel=flags.CALLS, **more)


Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="The flags. The format follows the extension.")
]
Verifier = Annotated[
    str | None, _calls("--verifier", "A model that reads items with their evidence.", metavar="MODEL")
]
VerifyTop = Annotated[
    int, _calls("--verify-top", "How many of the most suspect it reads.", min=1, metavar="N")
]
VerifyAll = Annotated[bool, _calls("--verify-all", "It reads every item, flagged or not.")]
DryRun = Annotated[bool, _calls("--dry-run", "Show the cost and one prompt; call and write nothing.")]
Batch = Annotated[
    Path | None,
    _calls("--batch", "Write its calls as a batch file instead of making them.", metavar="FILE.jsonl"),
]


def check(
    corpus: flags.Corpus,
    output: Output = None,
    results: flags.Results = None,
    out: flags.Out = None,
    verifier: Verifier = None,
    verify_top: VerifyTop = 100,
    verify_all: VerifyAll = False,
    base_url: flags.BaseUrl = None,
    concurrency: flags.Concurrency = 16,
    max_calls: flags.MaxCalls = None,
    price: flags.Price = None,
    dry_run: DryRun = False,
    batch: Batch = None,
    column: flags.Columns = None,
    encoding: flags.Encoding = None,
    delimiter: flags.Delimiter = None,
    sheet: flags.Sheet = None,
) -> None:
    """Rank the golds that may be wrong, each with its reason and the turn that shows it."""
    from judgeaudit.cli.console import progress_bars
    from judgeaudit.commands.check_gold import check_gold

    with progress_bars() as progress:
        found = check_gold(
            corpus,
            results=results or (),
            output=output,
            out=out,
            verifier=verifier,
            verify_top=None if verify_all else verify_top,
            base_url=base_url,
            concurrency=concurrency,
            max_calls=max_calls,
            price=flags.price(price),
            dry_run=dry_run,
            batch=batch,
            columns=flags.pairs("--column", column),
            encoding=encoding,
            delimiter=delimiter,
            sheet=sheet,
            progress=progress,
        )
    if not dry_run:
        for flag in found.head(_SHOWN).to_dicts():
            echo(_shown(flag))
        where = f"The flags are in {output}." if output else "Add -o FILE to write the flags."
        echo(f"{where} A flag is not an error: decide with `judgeaudit gold review`.")


def _shown(flag: dict[str, Any]) -> str:
    from judgeaudit.gold.words import shorten
    from judgeaudit.report.wording import printable

    lines = [printable(shorten(f"{flag['item_id']}  {flag['kind']}  {flag['score']:.2f}", 100))]
    for name in ("question", "gold", "reason", "quote", "proposed_gold"):
        if flag[name]:
            lines.append(f"  {name.partition('_')[0]:10}{printable(shorten(flag[name], 240))}")
    return "\n".join(lines) + "\n"
