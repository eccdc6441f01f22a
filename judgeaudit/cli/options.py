"""Arguments and flags that several commands share."""

from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgeaudit.errors import InputError

INPUTS, JUDGES, CALLS = "Inputs", "Judges", "Model calls"

_GROUPS = ("gold", "batch", "prompt")
_SEVERAL = ("--judge", "--prompt", "--probes", "--results", "--corrections")

Corpus = Annotated[str, Argument(metavar="CORPUS", help="A file, `sample`, or a fetched name.")]
Folder = Annotated[Path, Argument(metavar="DIR", help="The folder that an audit wrote.")]
Out = Annotated[
    Path | None,
    Option("--out", metavar="DIR", help="Folder for the store and the reports.", show_default="reports/NAME"),
]
Output = Annotated[Path, Option("-o", "--output", metavar="FILE", help="The format follows the extension.")]
Seed = Annotated[int, Option("--seed", help="Seed for every random choice.")]


def _many(flag: str, metavar: str, help: str, panel: str) -> object:
    return Option(flag, metavar=metavar, help=f"{help} Repeatable.", rich_help_panel=panel)


Results = Annotated[list[str] | None, _many("--results", "[NAME=]FILE", "A system's answers.", INPUTS)]
Corrections = Annotated[list[str] | None, _many("--corrections", "FILE", "Decisions about the key.", INPUTS)]
Columns = Annotated[
    list[str] | None,
    _many("--column", "OURS=THEIRS", "Names a column that can't be guessed, as in gold=target.", INPUTS),
]
Encoding = Annotated[
    str | None, Option("--encoding", help="Text encoding, where it is ambiguous.", rich_help_panel=INPUTS)
]
Delimiter = Annotated[
    str | None, Option("--delimiter", help="Column separator, where it is ambiguous.", rich_help_panel=INPUTS)
]
Sheet = Annotated[
    str | None, Option("--sheet", help="Sheet of an xlsx file that has several.", rich_help_panel=INPUTS)
]

Judges = Annotated[
    list[str] | None,
    _many(
        "--judge",
        "SPEC",
        "rules/lenient, rules/strict, openai/MODEL, ollama/MODEL, hf/MODEL, "
        "python:FILE:FUNCTION or a TOML file.",
        JUDGES,
    ),
]
Prompts = Annotated[
    list[str] | None,
    _many("--prompt", "P", "A preset, FILE or FILE:KEY; every model runs with each.", JUDGES),
]
Placeholders = Annotated[
    list[str] | None,
    _many("--placeholder", "THEIRS=OURS", "Says what a prompt's placeholder is, as in answer=gold.", JUDGES),
]
Parser = Annotated[
    str | None,
    Option(
        "--parser", metavar="RULE", help="Your harness's rule for reading a reply.", rich_help_panel=JUDGES
    ),
]

BaseUrl = Annotated[
    str | None,
    Option("--base-url", metavar="URL", help="An OpenAI-compatible endpoint.", rich_help_panel=CALLS),
]
Concurrency = Annotated[int, Option("--concurrency", min=1, help="Calls in flight.", rich_help_panel=CALLS)]
MaxCalls = Annotated[
    int | None, Option("--max-calls", min=0, help="Hard stop on new calls.", rich_help_panel=CALLS)
]
Timeout = Annotated[
    float, Option("--timeout", min=0.001, metavar="SECONDS", help="For each attempt.", rich_help_panel=CALLS)
]
Price = Annotated[
    str | None,
    Option(
        "--price", metavar="IN,OUT", help="Price of a million input and output tokens.", rich_help_panel=CALLS
    ),
]


def spread(args: list[str]) -> list[str]:
    """Reads `--results a b` as `--results a --results b`, so that a shell's wildcards work.

    It does so only where CORPUS comes before every flag, since otherwise the last value may be the corpus.
    """
    words = sum(1 for _ in takewhile(lambda arg: not arg.startswith("-"), args))
    if not args or words < (3 if args[0] in _GROUPS else 2):
        return args
    spelled: list[str] = []
    for arg in args:
        if len(spelled) > words + 1 and spelled[-2] in _SEVERAL and not arg.startswith("-"):
            spelled.append(spelled[-2])
        spelled.append(arg)
    return spelled


def pairs(flag: str, values: Iterable[str] | None) -> dict[str, str]:
    """`a=b` values of a repeatable flag, as a mapping."""
    mapping = {}
    for value in values or ():
        left, _, right = value.partition("=")
        if not left or not right:
            raise InputError(f"{flag} {value}: give two names joined by `=`.")
        mapping[left.strip()] = right.strip()
    return mapping


def price(value: str | None) -> tuple[float, float] | None:
    """The two numbers of `--price`."""
    if value is None:
        return None
    try:
        paid_in, paid_out = map(float, value.split(","))
    except ValueError:
        raise InputError(f"--price {value}: give two numbers, input then output, as in 0.15,0.60.") from None
    return paid_in, paid_out
