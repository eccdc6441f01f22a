"""`report.html`: one page that can make no request. Every text is clipped and escaped on its way in."""

import base64
import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from markupsafe import Markup

from judgeaudit.gold.ranking import STRONG
from judgeaudit.records import Rate
from judgeaudit.report import highlights, links, tables, wording
from judgeaudit.report.excerpts import clip
from judgeaudit.report.html import limits, panels
from judgeaudit.report.links import Link
from judgeaudit.report.model import Report

if TYPE_CHECKING:
    from jinja2 import Environment

_INTERVAL = re.compile(r"(?<=[\d%]) (?=\([-+\d])")


def render(report: Report) -> str:
    shown, cut = limits.bounded(report)
    script = _assets("page.js", "examples.js", "flags.js", "export.js")
    return (
        _templates()
        .get_template("page.html")
        .render(
            report=shown,
            cut=cut,
            rules=[judge.name for judge in report.judges if judge.kind == "rules"],
            opened=panels.Panels(report.examples),
            style=_assets("page.css", "figures.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("judgeaudit.report.html"),
        autoescape=True,
        finalize=lambda value: clip(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals.update(tables=tables, wording=wording, limits=limits, links=links, panels=panels)
    templates.globals.update(highlights=highlights, STRONG=STRONG)
    templates.filters.update(
        clip=lambda text, most: Markup.escape(clip(text, most)),
        number="{:,}".format,
        at=lambda share: f"{share * 100:.1f}%",
        apart_from_interval=lambda figure: _INTERVAL.split(figure, 1),
        phrases=_phrases,
    )
    templates.tests["rate"] = lambda value: isinstance(value, Rate)
    return templates


def _assets(*names: str) -> Markup:
    return Markup("\n".join((files(__package__) / "assets" / name).read_text("utf-8") for name in names))


def _phrases(text: str, linked: Mapping[str, Link]) -> Iterator[tuple[str, Link | None]]:
    """A text in pieces, each with its link if it has one. `5 items` is not found in `25 items`."""
    either = "|".join(map(re.escape, sorted(linked, key=len, reverse=True))) or "(?!)"
    for piece in re.split(rf"(?<![\w.,-])({either})(?![\w-])", text):
        yield piece, linked.get(piece)
