"""`judgeaudit capture`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, echo

from judgeaudit.cli.flags import Corpus, given

Command = Annotated[
    list[str], Argument(metavar="-- COMMAND ...", help="Your usual grading run on those files.")
]
Output = Annotated[Path, Option("-o", "--output", metavar="FILE", help="The judge's TOML file to write.")]
Reply = Annotated[
    str | None, Option(metavar="TEXT", help="The stand-in reply, if the command cannot read ours.")
]
Whole = Annotated[bool, Option("--all", help="Lets the command run to its end.")]


def capture(
    ctx: Context, corpus: Corpus, command: Command, output: Output, reply: Reply = None, whole: Whole = False
) -> None:
    """Record what your harness sends to its judge, with no key and no cost, and write a judge file."""
    from judgeaudit.commands.capture import capture
    from judgeaudit.report.wording import printable
    from judgeaudit.review.terminal import Terminal

    proved = capture(corpus, output, command, reply=reply, whole=whole, **given(ctx), progress=Terminal())
    echo(printable(proved))
