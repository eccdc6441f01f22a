"""Everything that an audit can be told."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from judgeaudit.errors import InputError
from judgeaudit.formats import ReadOptions
from judgeaudit.models import Calling
from judgeaudit.probes import Family
from judgeaudit.progress import SILENT, Progress

P = ParamSpec("P")
R = TypeVar("R")

PER_FAMILY = 100
"""How many probes of a family a model judge takes unless told otherwise."""

_LISTS = ("judges", "prompts", "families", "probes", "results", "corrections")


@dataclass(frozen=True)
class Settings:
    """The arguments of `audit`. Each is the flag of the same name; repeatable flags are plural."""

    corpus: str | Path
    _: KW_ONLY
    out: str | Path | None = None
    judges: Sequence[str | Callable[..., Any]] = ()
    prompts: Sequence[str | Path] = ()
    placeholders: Mapping[str, str] = field(default_factory=dict)
    parser: str | None = None
    panel: bool = False
    repeats: int = 1
    families: Sequence[str | Family] = ()
    probes: Sequence[str | Path] = ()
    per_family: int | None = None
    all_probes: bool = False
    precision: float | None = None
    seed: int = 0
    writer: str | None = None
    results: Sequence[str | Path] = ()
    corrections: Sequence[str | Path] = ()
    refusal_model: str | None = None
    verifier: str | None = None
    claim: float | Mapping[str, float] | None = None  # a mapping is by category, with "" for the whole score
    max_false_accept: float | Mapping[str, float] | None = None  # by family, with "" for the overall rate
    max_false_reject: float | Mapping[str, float] | None = None
    baseline: str | Path | None = None
    base_url: str | None = None
    concurrency: int = 16
    max_calls: int | None = None
    timeout: float = 120.0
    price: tuple[float, float] | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    progress: Progress = SILENT

    def __post_init__(self) -> None:
        for name in _LISTS:
            if not isinstance(value := getattr(self, name), list | tuple):
                object.__setattr__(self, name, () if value is None else (value,))
        if (self.per_family is not None) + self.all_probes + (self.precision is not None) > 1:
            raise InputError(
                "--per-family, --all and --precision each say how many probes to judge. Give one."
            )
        if self.precision is not None and not 0 < self.precision < 0.5:
            raise InputError(
                f"--precision {self.precision:g}: give half an interval's width as a fraction, like 0.05."
            )
        for name in ("repeats", "per_family", "concurrency"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise InputError(f"--{name.replace('_', '-')} {value}: give 1 or more.")

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(self.columns, self.encoding, self.delimiter, self.sheet)

    @property
    def calling(self) -> Calling:
        return Calling(self.base_url, self.concurrency, self.max_calls, self.price, timeout=self.timeout)


def takes(make: Callable[P, Settings]) -> Callable[[Callable[[Settings], R]], Callable[P, R]]:
    """Gives a function of one `Settings` the arguments of `make`, so that they are written only once."""

    def decorate(job: Callable[[Settings], R]) -> Callable[P, R]:
        @functools.wraps(job)
        def spread(*args: P.args, **kwargs: P.kwargs) -> R:
            return job(make(*args, **kwargs))

        returns = inspect.signature(job).return_annotation
        spread.__signature__ = inspect.signature(make).replace(return_annotation=returns)  # type: ignore[attr-defined]
        return spread

    return decorate
