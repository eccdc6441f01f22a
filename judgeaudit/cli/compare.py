"""`judgeaudit compare`."""

from typing import Annotated

from typer import Argument, Option, echo


def compare(
    first: Annotated[float, Argument(help="A published score, such as 66.88.")],
    second: Annotated[float, Argument(help="Another, on the same benchmark.")],
    size: Annotated[int, Option("--size", "-n", help="How many items each was measured on.")],
) -> None:
    """Say whether two published scores could be told apart."""
    from judgeaudit.stats.comparisons import compare_scores

    echo(str(compare_scores(first, second, size)))
