"""Each option's name, default and help, once.

A field is an argument of the Python functions, and its `CommandFlag` is how the command line spells it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar

from judgeaudit.errors import InputError
from judgeaudit.progress import SILENT, Progress

T = TypeVar("T")

PER_FAMILY = 100
"""How many probes of a family a model judge takes unless told otherwise."""

SIZES = ("per_family", "all_probes", "precision", "budget")
"""The options that say how many probes to judge."""

INPUTS, JUDGES, PROBES, GATES, CALLS = "Inputs", "Judges", "Probes", "Claims and gates", "Model calls"

Form = Literal["text", "path", "int", "float", "switch", "list", "names", "pairs", "numbers", "price"]
"""How a flag's words become a value."""


@dataclass(frozen=True)
class CommandFlag:
    spelling: str
    form: Form
    metavar: str | None
    help: str
    panel: str | None = None

    def explained(self, default: object) -> str:
        if self.form in ("list", "names", "pairs", "numbers"):
            return f"{self.help} Repeatable."
        return f"{self.help} The default is {default:g}." if type(default) in (int, float) else self.help


def _option(default: T, spelling: str, form: Form, metavar: str | None, help: str, panel: str | None) -> T:
    about = {"flag": CommandFlag(spelling, form, metavar, help, panel)}
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata=about)  # type: ignore[return-value]
    return field(default=default, metadata=about, repr=spelling != "--base-url")  # an address may hold a key


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say about a file where its content is ambiguous."""

    columns: Mapping[str, str] = _option(
        {}, "--column", "pairs", "OURS=THEIRS", "Names a column, as in gold=target. `-` is none.", INPUTS
    )
    encoding: str | None = _option(None, "--encoding", "text", "NAME", "Where it is ambiguous.", INPUTS)
    delimiter: str | None = _option(None, "--delimiter", "text", "CHAR", "Where it is ambiguous.", INPUTS)
    sheet: str | None = _option(None, "--sheet", "text", "NAME", "Of an xlsx file that has several.", INPUTS)
    verdicts: Mapping[str, str] = _option(
        {}, "--verdict", "pairs", "WORD=MEANING", "Explains a file's verdict, as in Partly=reject.", INPUTS
    )
    progress: Progress = SILENT


@dataclass(frozen=True)
class Calling:
    """How calls are made, whatever the model."""

    base_url: str | None = _option(None, "--base-url", "text", "URL", "An OpenAI-compatible endpoint.", CALLS)
    concurrency: int = _option(16, "--concurrency", "int", "N", "Calls in flight.", CALLS)
    max_calls: int | None = _option(
        None, "--max-calls", "int", "N", "A hard stop on new calls, retries included.", CALLS
    )
    price: tuple[float, float] | None = _option(
        None, "--price", "price", "IN,OUT", "Of a million input and output tokens.", CALLS
    )
    timeout: float = _option(120.0, "--timeout", "float", "SECONDS", "For each attempt at a call.", CALLS)
    attempts: int = 7
    backoff: float = 0.25  # seconds before the first retry; it doubles after each

    def __post_init__(self) -> None:
        if self.concurrency < 1:
            raise InputError(f"--concurrency {self.concurrency}: give 1 or more.")
        if self.max_calls is not None and self.max_calls < 0:
            raise InputError(f"--max-calls {self.max_calls}: give 0 or more.")
        if self.price is not None and not all(0 <= part < math.inf for part in self.price):
            raise InputError("--price: give two numbers that are not negative, as in 0.15,0.60.")
        if not self.timeout > 0:
            raise InputError(f"--timeout {self.timeout}: give a number of seconds above 0.")


@dataclass(frozen=True, kw_only=True)
class Options(Calling, ReadOptions):
    """Everything that a command on a corpus can be told. Each command takes one of the lists below."""

    corpus: Any
    out: str | Path | None = _option(
        None, "--out", "path", "DIR", "The folder for the store and the reports; else reports/NAME.", None
    )
    seed: int = _option(0, "--seed", "int", "N", "Seeds every random choice.", None)
    results: Sequence[Any] = _option(
        (),
        "--results",
        "list",
        "[NAME=]FILE",
        "A system's answers. Files with one NAME are one system.",
        INPUTS,
    )
    corrections: Sequence[Any] = _option(
        (), "--corrections", "list", "FILE", "Decisions about the key.", INPUTS
    )

    judges: Sequence[str | Callable[..., Any]] = _option(
        (),
        "--judge",
        "list",
        "SPEC",
        "rules/lenient, rules/strict, openai/MODEL, ollama/MODEL, hf/MODEL, python:FILE:FUNCTION, "
        "cmd:COMMAND or a TOML file.",
        JUDGES,
    )
    prompts: Sequence[str | Path] = _option(
        (), "--prompt", "list", "P", "A preset, FILE or FILE:KEY. Every model runs with each.", JUDGES
    )
    placeholders: Mapping[str, str] = _option(
        {}, "--placeholder", "pairs", "THEIRS=OURS", "Says what a placeholder is, as in answer=gold.", JUDGES
    )
    parser: str | None = _option(
        None, "--parser", "text", "RULE", "Your harness's rule for reading a reply.", JUDGES
    )
    threshold: float | None = _option(
        None, "--threshold", "float", "SCORE", "The lowest score in a judge's reply that accepts.", JUDGES
    )
    repeats: int = _option(1, "--repeats", "int", "N", "How often a model judges each answer.", JUDGES)
    panel: bool = _option(False, "--panel", "switch", None, "Adds the judges' majority as a judge.", JUDGES)

    families: Sequence[Any] = _option((), "--families", "names", "A,B", "Takes only these families.", PROBES)
    probes: Sequence[Any] = _option(
        (), "--probes", "list", "[NAME=]FILE", "Your own, in place of generated ones.", PROBES
    )
    per_family: int | None = _option(
        None, "--per-family", "int", "N", f"Judges a sample this large. Models take {PER_FAMILY}.", PROBES
    )
    all_probes: bool = _option(False, "--all", "switch", None, "Judges every probe.", PROBES)
    precision: float | None = _option(
        None, "--precision", "float", "0.05", "Samples each family until its rate is this exact.", PROBES
    )
    budget: int | None = _option(
        None, "--budget", "int", "N", "Spends N calls a judge on probes, most where there is doubt.", PROBES
    )
    writer: str | None = _option(None, "--writer", "text", "MODEL", "Writes more probes.", PROBES)

    # Each of these three is by category or family, with "" for the whole. A bare number is for the whole.
    claim: Mapping[str, float] = _option(
        {}, "--claim", "numbers", "[CATEGORY=]92.5", "A score to place on the scale.", GATES
    )
    max_false_accept: Mapping[str, float] = _option(
        {}, "--max-false-accept", "numbers", "[FAMILY=]0.1", "Exits 1 beyond this.", GATES
    )
    max_false_reject: Mapping[str, float] = _option(
        {}, "--max-false-reject", "numbers", "[FAMILY=]0.05", "Exits 1 beyond this.", GATES
    )
    require_tested: bool = _option(
        False, "--require-tested", "switch", None, "Exits 1 if the probes could have missed a fault.", GATES
    )
    baseline: str | Path | None = _option(
        None, "--baseline", "path", "FILE", "Exits 1 if significantly worse than this report.json.", GATES
    )

    refusal_model: str | None = _option(
        None, "--refusal-model", "text", "MODEL", "Tells which answers are refusals.", CALLS
    )
    verifier: str | None = _option(None, "--verifier", "text", "MODEL", "Checks suspect golds.", CALLS)
    verify_top: int | None = _option(  # None is every item, flagged or not
        100, "--verify-top", "int", "N", "How many of the most suspect golds the verifier reads.", CALLS
    )
    verify_tokens: int = _option(
        32_000, "--verify-tokens", "int", "N", "The longest source that the verifier is shown whole.", CALLS
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, flag in FLAGS.items():
            value = getattr(self, name)
            if flag.form in ("list", "names") and not isinstance(value, list | tuple):
                object.__setattr__(self, name, () if value is None else (value,))
            elif flag.form in ("pairs", "numbers") and value is None:
                object.__setattr__(self, name, {})
            elif flag.form == "numbers" and not isinstance(value, Mapping):
                object.__setattr__(self, name, {"": value})
        if sum(bool(getattr(self, name)) for name in SIZES) > 1:
            raise InputError(
                "--per-family, --all, --precision and --budget each say how many probes to judge. Give one."
            )
        if self.precision is not None and not 0 < self.precision < 0.5:
            raise InputError(
                f"--precision {self.precision:g}: give half an interval's width as a fraction, like 0.05."
            )
        for name in ("repeats", "per_family", "budget", "verify_top", "verify_tokens"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise InputError(f"{FLAGS[name].spelling} {value}: give 1 or more.")

    def changed(self) -> dict[str, Any]:
        """The options that have a flag and are not at their defaults."""
        values = {name: tuple(it) if isinstance(it, list) else it for name, it in vars(self).items()}
        return {name: values[name] for name in FLAGS if values[name] != getattr(DEFAULTS, name)}


FLAGS: dict[str, CommandFlag] = {
    each.name: each.metadata["flag"] for each in fields(Options) if each.metadata
}
DEFAULTS = Options(corpus=None)

_READING = tuple(each.name for each in fields(ReadOptions) if each.metadata)
CALLING = tuple(each.name for each in fields(Calling) if each.metadata)

AUDIT = tuple(FLAGS)
MAKE_PROBES = ("out", "seed", "results", "corrections", *_READING, "families", "writer", *CALLING)
ABLATE = (
    *("out", "seed", "corrections", *_READING, "judges", "prompts", "placeholders", "parser", "threshold"),
    *("repeats", "families", "probes", "per_family", "all_probes", *CALLING),
)
CHECK_GOLD = ("out", "results", *_READING, "verifier", "verify_top", "verify_tokens", *CALLING)
EXPORT_GOLD = ("corrections", *_READING)
QUEUE = ("out", "results", "corrections", *_READING)
LABEL = (*QUEUE, "families")
CAPTURE = ("results", *_READING)
