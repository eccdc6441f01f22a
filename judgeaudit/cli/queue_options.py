"""Flags that `gold review` and `label` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

SheetOut = Annotated[
    Path | None,
    Option(
        "-o", "--output", metavar="FILE", help="Write the queue as a spreadsheet, in place of opening it."
    ),
]
SheetIn = Annotated[
    Path | None, Option("--import", metavar="FILE", help="Save the decisions in a sheet that -o wrote.")
]
Seed = Annotated[
    int | None,
    Option(
        "--seed",
        min=0,
        max=2**32,
        metavar="N",
        help="Seed of the sample.",
        show_default="the folder's, else 0",
    ),
]
By = Annotated[str, Option("--by", metavar="NAME", help="Who is deciding; kept with each decision.")]
