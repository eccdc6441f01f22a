"""Fills in the templates. Every text passes through `clip` and is escaped on its way into the page."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import tables, wording
from judgeaudit.report.html import limits, links, scale
from judgeaudit.report.html.examples import ITEMS, Examples
from judgeaudit.report.model import FamilySummary, FlaggedItem, Report

FLAGS_BUDGET = 1_200_000
"""Bytes of flags in one page."""
FLAG_CHARACTERS = 700

_INTERVAL = re.compile(r"(?<=[\d%]) (?=\([-+\d])")
_SENTENCE_END = re.compile(r"(?<=\.) (?=It |Averaged )")


def page(report: Report) -> str:
    shown, cut = limits.bounded(report)
    script = _assets("examples.js", "flags.js")
    return (
        _templates()
        .get_template("page.html")
        .render(
            report=shown,
            cut=cut,
            warnings=report.warnings,
            rules=[judge.name for judge in report.judges if judge.kind == "rules"],
            probed=[judge for judge in shown.judges if judge.families],
            truths=_by_truth(shown),
            categories=_probed_categories(shown),
            flags=limits.within(FLAGS_BUDGET, report.flags.top if report.flags else [], _flag_size),
            examples=Examples(shown),
            style=_assets("page.css", "figures.css", "print.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("judgeaudit.report.html"),
        autoescape=True,
        finalize=lambda value: limits.clip(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals.update(tables=tables, wording=wording, limits=limits, links=links, scale=scale)
    templates.globals.update(ITEMS=ITEMS, FLAG_CHARACTERS=FLAG_CHARACTERS)
    templates.filters.update(
        clip=lambda text, most: Markup.escape(limits.clip(text, most)),
        number="{:,}".format,
        at=lambda share: f"{share * 100:.1f}%",
        apart_from_interval=lambda figure: _INTERVAL.split(figure, 1),
        apart_from_headline=lambda finding: _SENTENCE_END.split(finding, 1),
    )
    templates.tests["rate"] = lambda value: isinstance(value, Rate)
    return templates


def _assets(*names: str) -> Markup:
    return Markup("\n".join((files(__package__) / "assets" / name).read_text("utf-8") for name in names))


def _by_truth(report: Report) -> dict[tuple[str, bool], list[FamilySummary]]:
    """The judged families by truth and by whether their items are answerable, most mistakes first."""

    def mistakes(family: FamilySummary) -> float:
        rates = [rate for judge in report.judges if (rate := judge.families.get(family.name))]
        return round(sum(1 - rate.value if family.truth == "right" else rate.value for rate in rates), 9)

    judged = [f for f in report.probes.families if any(f.name in judge.families for judge in report.judges)]
    judged.sort(key=mistakes, reverse=True)
    return {
        (truth, answerable): found
        for answerable in (True, False)
        for truth in TRUTHS
        if (found := [f for f in judged if (f.truth, f.answerable) == (truth, answerable)])
    }


def _probed_categories(report: Report) -> list[str]:
    probed = {name for judge in report.judges for rates in judge.truth_by_category.values() for name in rates}
    return [name for name in tables.categories(report) if name in probed]


def _flag_size(each: FlaggedItem) -> int:
    flag, markup = each.flag, 400
    texts = (
        flag.item_id,
        each.category,
        each.question,
        each.gold,
        flag.reason,
        flag.quote,
        flag.proposed_gold,
    )
    return markup + sum(len(Markup.escape(limits.clip(text, FLAG_CHARACTERS)).encode()) for text in texts)
