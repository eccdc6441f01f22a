"""The flags that `audit`, `ceiling` and `batch export` share, and how they become the API's arguments."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from judgeaudit.cli import options as o
from judgeaudit.errors import InputError

PROBES, GATES = "Probes", "Claims and gates"

Families = Annotated[
    list[str] | None, Option("--families", metavar="A,B", help="Generate only these.", rich_help_panel=PROBES)
]
Writer = Annotated[
    str | None,
    Option("--writer", metavar="MODEL", help="A model that writes more probes.", rich_help_panel=PROBES),
]


def _flag(name: str, help: str, panel: str, metavar: str | None = None) -> Any:
    return Option(name, help=help, metavar=metavar, rich_help_panel=panel)


def audit_arguments(
    corpus: o.Corpus,
    out: o.Out = None,
    seed: o.Seed = 0,
    judges: o.Judges = None,
    prompts: o.Prompts = None,
    placeholders: o.Placeholders = None,
    parser: o.Parser = None,
    repeats: Annotated[int, _flag("--repeats", "Times a model judges each answer.", o.JUDGES)] = 1,
    panel: Annotated[bool, _flag("--panel", "Add a judge that is the others' majority.", o.JUDGES)] = False,
    families: Families = None,
    probes: Annotated[
        list[str] | None,
        _flag("--probes", "Your own, in place of generated ones. Repeatable.", PROBES, "[NAME=]FILE"),
    ] = None,
    per_family: Annotated[
        int | None,
        _flag("--per-family", "Judge a sample this large. Models take 100 by default.", PROBES, "N"),
    ] = None,
    all_probes: Annotated[bool, _flag("--all", "Judge every probe.", PROBES)] = False,
    precision: Annotated[
        float | None,
        _flag("--precision", "Sample each family until its rate is known to within this.", PROBES, "0.05"),
    ] = None,
    writer: Writer = None,
    results: o.Results = None,
    corrections: o.Corrections = None,
    columns: o.Columns = None,
    encoding: o.Encoding = None,
    delimiter: o.Delimiter = None,
    sheet: o.Sheet = None,
    claim: Annotated[
        list[str] | None,
        _flag("--claim", "A score to place on the scale. Repeatable.", GATES, "[CATEGORY=]92.5"),
    ] = None,
    max_false_accept: Annotated[
        list[str] | None,
        _flag("--max-false-accept", "Exit 1 beyond this. Repeatable.", GATES, "[FAMILY=]0.1"),
    ] = None,
    max_false_reject: Annotated[
        list[str] | None,
        _flag("--max-false-reject", "Exit 1 beyond this. Repeatable.", GATES, "[FAMILY=]0.05"),
    ] = None,
    baseline: Annotated[
        Path | None,
        _flag("--baseline", "Exit 1 if significantly worse than this report.json.", GATES, "FILE"),
    ] = None,
    base_url: o.BaseUrl = None,
    concurrency: o.Concurrency = 16,
    max_calls: o.MaxCalls = None,
    timeout: o.Timeout = 120.0,
    price: o.Price = None,
    refusal_model: Annotated[
        str | None,
        _flag("--refusal-model", "A model that tells which answers are refusals.", o.CALLS, "MODEL"),
    ] = None,
    verifier: Annotated[
        str | None, _flag("--verifier", "A model that checks the most suspect golds.", o.CALLS, "MODEL")
    ] = None,
) -> dict[str, Any]:
    return locals() | {
        "families": names(families),
        "placeholders": o.pairs("--placeholder", placeholders),
        "columns": o.pairs("--column", columns),
        "price": o.price(price),
        "claim": _numbers("--claim", claim),
        "max_false_accept": _numbers("--max-false-accept", max_false_accept),
        "max_false_reject": _numbers("--max-false-reject", max_false_reject),
    }


def with_audit_flags(*only: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the audit's flags, or `only` some, as API arguments in its first parameter."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        every = inspect.signature(audit_arguments).parameters
        shared = [parameter for name, parameter in every.items() if name in only or not only]
        _, *own = inspect.signature(command).parameters.values()

        @functools.wraps(command)
        def spread(**given: Any) -> None:
            arguments = audit_arguments(**{each.name: given.pop(each.name) for each in shared})
            command({each.name: arguments[each.name] for each in shared}, **given)

        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (shared[0], *own, *shared[1:])]
        spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        spread.__annotations__ = {each.name: each.annotation for each in parameters}
        return spread

    return decorate


def names(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


def _numbers(flag: str, values: list[str] | None) -> dict[str, float] | None:
    """`[NAME=]NUMBER` values by name, with "" for one that has none."""
    numbers = {}
    for value in values or ():
        name, _, text = value.rpartition("=")
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            raise InputError(f"{flag} {value}: give a number, or NAME=NUMBER.") from None
        if name in numbers:
            raise InputError(f"{flag} {value}: {name or 'the overall figure'} is given twice. Give it once.")
        numbers[name] = number
    return numbers or None
