"""Turns the options that `judgeaudit.options` declares into flags, and their words into values."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer
from typer.core import TyperCommand
from typer.main import get_command

from judgeaudit.errors import InputError
from judgeaudit.options import DEFAULTS, FLAGS, Form

Corpus = Annotated[
    str,
    Argument(metavar="CORPUS", help="A file, `sample`, a fetched name, or an audit's folder to add to."),
]
Folder = Annotated[Path, Argument(metavar="DIR", help="The folder that an audit wrote.")]
_OUTPUT = Option("-o", "--output", metavar="FILE", help="The format follows the extension.")
Output = Annotated[Path, _OUTPUT]
OptionalOutput = Annotated[Path | None, _OUTPUT]
DryRun = Annotated[bool, Option("--dry-run", help="Shows one item, one prompt and the cost. Calls nothing.")]

_GROUPS = ("gold", "batch", "prompt")
_SEVERAL = [flag.spelling for flag in FLAGS.values() if flag.form == "list"]
_TYPES: dict[Form, Any] = {
    "text": str,
    "path": Path,
    "int": int,
    "float": float,
    "switch": bool,
    "price": str,
}


def taking(names: Sequence[str]) -> type[TyperCommand]:
    """A kind of command that takes these options beside its function's own. `given` has their values."""

    class Command(TyperCommand):
        def get_params(self, ctx: Any) -> list[Any]:
            return [*super().get_params(ctx), *map(_parameter, names)]

    return Command


def given(ctx: Context) -> dict[str, Any]:
    """The options that the user gave, as the Python functions' arguments."""
    return {name: ctx.meta[name] for name in FLAGS if name in ctx.meta}


@cache
def _parameter(name: str) -> Any:
    flag, default = FLAGS[name], getattr(DEFAULTS, name)
    kind = _TYPES.get(flag.form, list[str])

    def keep(ctx: Context, value: Any) -> None:
        if value not in (None, (), []) and value is not False:
            parse = _PARSERS.get(flag.form)
            ctx.meta[name] = parse(flag.spelling, value) if parse else value

    option = Option(
        flag.spelling,
        metavar=flag.metavar,
        help=flag.explained(default),
        rich_help_panel=flag.panel,
        callback=keep,
        expose_value=False,
    )

    # Typer makes its parameters only from a function's arguments.
    def holder(value: Annotated[kind | None, option] = None) -> None: ...  # type: ignore[valid-type]

    app = Typer(add_completion=False)
    app.command()(holder)
    (parameter,) = get_command(app).params
    parameter.name = name
    return parameter


def spread(args: list[str]) -> list[str]:
    """Reads `--results a b` as `--results a --results b`, so that a shell's wildcards work.

    It does so only where CORPUS comes before every flag, since otherwise the last value may be the corpus.
    What follows `--` is another program's.
    """
    words = sum(1 for _ in takewhile(lambda arg: not arg.startswith("-"), args))
    if not args or words < (3 if args[0] in _GROUPS else 2):
        return args
    ours = list(takewhile(lambda arg: arg != "--", args))
    spelled: list[str] = []
    for arg in ours:
        if len(spelled) > words + 1 and spelled[-2] in _SEVERAL and not arg.startswith("-"):
            spelled.append(spelled[-2])
        spelled.append(arg)
    return spelled + args[len(ours) :]


def _names(flag: str, values: Sequence[str]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",") if name.strip()]


def _pairs(flag: str, values: Sequence[str]) -> dict[str, str]:
    mapping = {}
    for value in values:
        left, _, right = value.partition("=")
        if not left or not right:
            raise InputError(f"{flag} {value}: give two names joined by `=`.")
        mapping[left.strip()] = right.strip()
    return mapping


def _numbers(flag: str, values: Sequence[str]) -> dict[str, float]:
    """`[NAME=]NUMBER` values by name, with "" for one that has none."""
    numbers = {}
    for value in values:
        name, _, text = value.rpartition("=")
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            raise InputError(f"{flag} {value}: give a number, or NAME=NUMBER.") from None
        if text.endswith("%") and number > 1:  # a claim of 1.5 would pass for 1.5%
            raise InputError(f"{flag} {value}: give at most 100%.")
        if name in numbers:
            raise InputError(f"{flag} {value}: {name or 'the overall figure'} is given twice. Give it once.")
        numbers[name] = number
    return numbers


def _price(flag: str, value: str) -> tuple[float, float]:
    try:
        paid_in, paid_out = map(float, value.split(","))
    except ValueError:
        raise InputError(f"{flag} {value}: give two numbers, input then output, as in 0.15,0.60.") from None
    return paid_in, paid_out


_PARSERS: dict[Form, Callable[[str, Any], Any]] = {
    "names": _names,
    "pairs": _pairs,
    "numbers": _numbers,
    "price": _price,
}
