"""Every link agrees with its figure. The figures and the examples come from different queries."""

import re
from dataclasses import replace

import pytest

import judgeaudit
from judgeaudit.records import Rate
from judgeaudit.report import links, tables
from judgeaudit.report.examples import shown
from judgeaudit.report.links import Behind
from judgeaudit.store import Store
from tests import small

EVERY_PANEL = """() => [...document.querySelectorAll("a[href^='#examples']")].map((link) => {
    history.replaceState = () => {};  // a thousand real steps in the history would take a minute
    dispatchEvent(new HashChangeEvent("hashchange", {newURL: location.href + link.getAttribute("href")}));
    const text = (id) => document.getElementById(id).textContent;
    return {
        figure: link.closest("#example") ? "" : link.textContent.split(": ").at(-1),
        tally: text("tally"), listed: text("listed"), command: text("rest"),
        tab: document.querySelector("#outcomes :checked").parentElement.textContent.trim(),
        verdicts: [...document.querySelectorAll("#examples li b")].map((each) => each.textContent),
    };
})"""


@pytest.fixture(params=["sample", "crowded"])
def audit(request):
    return request.getfixturevalue(request.param)


def linked_rates(report):
    for table in (table for part in tables.sections(report).values() for table in part):
        for _, rows in table.groups(10_000):
            for row in rows:
                yield from ((table, row[0], cell) for cell in row[1:] if isinstance(cell.value, Rate))


def assert_agrees(report):
    unlinked = set()
    for table, label, cell in linked_rates(report):
        if not isinstance(cell.link, Behind):
            unlinked.add(re.sub(r"\d+ |.*, ", "", label.text))
            continue
        column, place = cell.link.counts, (table.title, label.text, cell.link)
        scored = [each for each in report.examples.behind(cell.link) if each[column] is not None]
        # A perfect system's n leaves out the broken items, which no judge was asked about.
        size = sum(each["size"] for each in scored if each["kind"] != "broken")
        assert size == cell.value.n, place
        if not cell.link.weighted:
            total = sum(each["size"] * each[column] for each in scored)
            assert total / size == pytest.approx(cell.value.value), place
    assert unlinked <= {"labels alone", "Corrected score", "best threshold on held-out groups"}


def test_each_rate_counts_exactly_the_answers_behind_it(audit):
    assert_agrees(audit._model)


def test_so_do_the_rates_on_labelled_probes(tmp_path):
    probes = small.probes(tmp_path, "off", "vague", [n % 3 == 0 for n in range(30)])
    judgeaudit.audit(small.corpus(tmp_path), probes=[probes], out=tmp_path)
    with Store.open(tmp_path) as store:
        store.db.execute(
            "INSERT INTO probe_label_log SELECT case_id, question, gold, answer, "
            "if(case_id % 2 = 0, 'vague', 'right'), 'a test', now() FROM shown_probes"
        )
    report = judgeaudit.write_report(tmp_path)._model
    assert [cell.value.n for _, _, cell in linked_rates(report) if "confirmed" in cell.link.where] == [15] * 3
    assert_agrees(report)


def test_each_link_in_the_page_opens_its_own_figure(opened, audit):
    report = audit._model
    with opened(replace(report, systems=report.systems[:11], rankings=[])) as page:
        page.add_style_tag(content="main, dialog { display: none !important }")
        panels = page.evaluate(EVERY_PANEL)
        places = page.evaluate("[...document.links].map((link) => link.hash.slice(1).split('?')[0])")
        assert set(places) - set(
            page.evaluate("[...document.querySelectorAll('[id]')].map((e) => e.id)")
        ) == {"top"}
    assert len(panels) > 100
    for panel in panels:
        counted, size, share = re.search(r": ([\d,.]+) of ([\d,]+), or ([\d.]+)%", panel["tally"]).groups()
        if percent := re.search(r"([\d.]+)%", panel["figure"]):
            assert "may differ" in panel["tally"] or abs(float(percent[1]) - float(share)) < 0.056, panel
        elif panel["figure"]:
            assert re.search(r"\d[\d,.]*( of [\d,]+)?", panel["figure"])[0] in (
                size,
                f"{counted} of {size}",
            ), panel
        listed, total = re.match(r"Showing (\d+) of ([\d,]*\d)", panel["listed"]).groups()
        assert 0 < int(listed) == len(panel["verdicts"]) <= int(total.replace(",", "")), panel
        assert panel["tab"].endswith(f"({total})")
        if (side := panel["tab"].split()[0]) != "Judged":
            expected = (side, "Accepted in", "Counted as a miss")
            assert all(verdict.startswith(expected) for verdict in panel["verdicts"]), panel


def test_the_command_for_the_rest_gives_as_many_as_it_says(opened, sample, tmp_path):
    with opened(sample._model) as page:
        for link in (
            "#example a",
            "#scale tr:has-text('Perfect system') a",
            "#self-check a",
            "#abstention a",
        ):
            page.locator(link).first.click()
            page.wait_for_selector("#examples[open]")
            total = re.search(r"of (\d+)", page.inner_text("#listed"))[1]
            folder, query = re.fullmatch(
                r'judgeaudit sql (\S+) "(.*)" -o \S+', page.inner_text("#rest")
            ).groups()
            page.keyboard.press("Escape")
            page.wait_for_url(re.compile(r"html$"))
            assert folder == str(tmp_path)
            assert len(sample.sql(query)) == int(total)


def test_a_perfect_system_opens_on_its_misses(opened, sample):
    with opened(sample._model) as page:
        page.locator("#scale tr", has_text="Perfect system").first.get_by_role("link").click()
        page.wait_for_selector("#examples li")
        verdicts = set(page.locator("#examples li b").all_inner_texts())
    assert {verdict.split(",")[0] for verdict in verdicts} == {"Rejected", "Counted as a miss"}


def test_a_rate_that_only_repeats_make_has_accepted_examples(crowded):
    report = crowded._model
    accepted = {each["accepted"] for each in shown(report.examples.behind(links.family("recorded", "off")))}
    assert sorted(accepted) == [0, pytest.approx(1 / 3)]


def test_credited_refusals_leave_out_those_that_give_the_gold(tmp_path):
    answers = ["I don't know", "Unknown", "I don't know, but it may be gold 2", "gold 3"]
    results = small.results(tmp_path, "shy", answer=answers, verdict=[1] * 4)
    report = judgeaudit.audit(small.corpus(tmp_path, items=4), results=[results], out=tmp_path)._model
    behind = report.examples.behind(links.score("recorded", "shy", credited=True))
    assert report.systems[0].credited_refusals == 2
    assert {each["answer"] for each in shown(behind)} == {"I don't know", "Unknown"}


def test_the_confirmed_errors_and_the_strong_flags_are_listed(opened, sample):
    report = sample._model
    with opened(report) as page:
        page.get_by_role("link", name=re.compile("gold answers")).click()
        assert page.locator("#errors tbody tr:visible").count() == report.ceiling.key.errors > 0
        page.get_by_role("link", name=re.compile("strongly")).click()
        page.wait_for_selector(f"#flag-count:has-text('of {report.flags.strong} that match')")
        assert 0 < page.locator("#flags").bounding_box()["y"] < 300
        page.locator(".verdict a[href='#flags']").click()
        page.wait_for_selector(f"#flag-count:has-text('of {report.flags.count},')")
