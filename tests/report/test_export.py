"""Tables copied as text, and figures saved as SVG."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

SVG = "{http://www.w3.org/2000/svg}"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(page, figure, button):
    page.locator(figure).get_by_role("button", name=button).click()
    page.wait_for_selector(f"{figure} button:has-text('Copied')")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_copied_table_keeps_its_headings_over_their_columns(opened, sample):
    judges = sample._model.judges
    with opened(sample._model, **CLIPBOARD) as page:
        rows = [line.split("\t") for line in copied(page, "#families", "TSV").splitlines()]
        assert copied(page, "#disclosure", "Copy") == sample.report["disclosure"]["methods"]
    assert {len(row) for row in rows} == {3}
    shifted = dict(zip(rows[0], next(row for row in rows if row[0] == "date-shift"), strict=True))
    for judge in judges:
        assert shifted[f"{judge.name} rules, not a model"].startswith(
            f"{judge.families['date-shift'].value:.2%} ("
        )


@pytest.mark.parametrize(
    ("button", "expected"),
    [
        ("TSV", "\t'=1+1 | a_b & 5% $x$ \\ {y}\t"),
        ("LaTeX", r" & =1+1 \textbar{} a\_b \& 5\% \$x\$ \textbackslash{} \{y\} & "),
        ("Markdown", r"<td>=1+1 | a_b &amp; 5% $x$ \ {y}</td>"),
    ],
)
def test_copied_text_stays_text(opened, sample, button, expected):
    examples = sample._model.examples
    errors = [{**examples.errors[0], "question": "=1+1 | a_b &\t5% $x$ \\\n{y}"}]
    with opened(replace(sample._model, examples=replace(examples, errors=errors)), **CLIPBOARD) as page:
        text = copied(page, "#errors", button)
    assert expected in (MarkdownIt().enable("table").render(text) if button == "Markdown" else text)


def test_every_figure_is_saved_as_an_svg_that_stands_alone(opened, sample):
    with opened(sample._model, color_scheme="dark") as page:
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.locator("figure:has(table)").count() == page.get_by_role("button", name="LaTeX").count()
        saved = {}
        for button in (
            page.locator("figure:has(svg), .shaded").get_by_role("button", name="Save SVG").all()[:9]
        ):
            with page.expect_download() as download:
                button.dispatch_event("click")
            saved[download.value.suggested_filename] = download.value.path().read_text("utf-8")
    assert {"abstention.svg", "share-accepted-by-family.svg"} < saved.keys()
    for text in saved.values():
        assert not re.search(r"href|=\"[\d.]+%\"|color\(|var\(|currentcolor|foreignObject|<script", text)
    scale = ElementTree.fromstring(saved["the-scale-0-to-100.svg"])
    texts = {each.text: each for each in scale.iter(f"{SVG}text")}
    assert {"Perfect system", f"{sample._model.judges[0].floor.value:.2%}", "100"} <= texts.keys()
    assert texts["Perfect system"].get("fill") == "rgb(28, 30, 33)"
    left, top, width, height = map(float, scale.get("viewBox").split())
    assert left < float(texts["Perfect system"].get("x")) < left + width
    assert top < float(texts["Perfect system"].get("y")) < top + height
