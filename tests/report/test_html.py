"""The page as a browser shows it."""

import os
import pickle
import re
import subprocess
import sys
import zlib
from contextlib import contextmanager
from dataclasses import replace

import pytest

import judgeaudit
from judgeaudit.errors import JudgeError
from judgeaudit.report import html
from judgeaudit.report.build import build
from judgeaudit.report.wording import figure
from judgeaudit.store import Store
from tests import small
from tests.loopback import Loopback
from tests.report import screenshot

HOSTILE = """</script><script>alert(1)</script><!--<img src=x onerror="alert(2)">'&amp;{{7*7}}"""
PHONE = {"width": 320, "height": 640}


def model_of(folder):
    with Store.open(folder, read_only=True) as store:
        return build(store)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return model_of(judgeaudit.audit("sample", out=tmp_path_factory.mktemp("sample")).folder)


@pytest.fixture(scope="module")
def browser():
    if not screenshot.CHROMIUM:
        pytest.skip("needs chromium on PATH")
    with screenshot.chromium() as browser:
        yield browser


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report from a file, and fails on any console message, error, alert or request."""

    @contextmanager
    def opened(report, **options):
        path = tmp_path / "page.html"
        path.write_text(html.render(report), "utf-8")
        page, noticed, requests = browser.new_page(**options), [], []
        for event in ("console", "pageerror"):
            page.on(event, noticed.append)
        page.on("dialog", lambda alert: (noticed.append(alert), alert.dismiss()))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        page.close()
        assert noticed == []
        assert requests == [path.as_uri()]

    return opened


def row(page, within, label):
    return page.locator(f"{within} tr").filter(has=page.locator("th", has_text=re.compile(f"^{label}")))


def examples_shown(page):
    return page.locator("#examples li").evaluate_all(
        """cards => cards.map(card => Object.fromEntries([
            ["tags", [...card.querySelectorAll(".tags *")].map(tag => tag.textContent)],
            ...[...card.querySelectorAll("dt")].map(dt => [dt.textContent, dt.nextSibling.textContent]),
        ]))"""
    )


def overflow(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def test_a_rate_leads_to_its_own_examples(opened, sample):
    judge = sample.judges[0]
    wanted = [
        e for e in sample.examples if (e.judge, e.name, e.outcome) == (judge.name, "date-shift", "accept")
    ]
    with opened(sample) as page:
        cell = row(page, "#families", "date-shift").locator("td").first
        assert figure(judge.families["date-shift"]) in cell.inner_text()
        cell.get_by_role("button").click()
        assert page.inner_text("#examples-of") == "rules/lenient (rules, not a model) · date-shift"
        assert "not a proportional sample" in page.inner_text("#examples")
        page.locator("#outcomes").get_by_label("Accepted").check()
        shown = examples_shown(page)
    assert 0 < len(shown) == min(len(wanted), 20)
    assert {card["tags"][0] for card in shown} == {"Accepted, wrongly"}
    assert {(c["Question"], c["Gold"], c["Probe"], c["Judge’s reply"]) for c in shown} <= {
        (e.question, e.gold, e.answer, e.reply) for e in wanted
    }


def test_a_category_and_a_point_on_a_curve_narrow_the_examples_by_keyboard(opened, sample):
    with opened(sample) as page:
        point = page.get_by_role("button", name=re.compile("^50% off")).first
        point.press("Enter")
        assert {tuple(card["tags"][1:4]) for card in examples_shown(page)} == {
            ("duration-scale", "wrong", "50% off")
        }
        page.keyboard.press("Escape")
        assert point.evaluate("point => point === document.activeElement")
        row(page, ".shaded", "Vague answers").first.locator("td").last.get_by_role("button").press("Space")
        assert {(card["tags"][2], card["tags"][-1]) for card in examples_shown(page)} == {
            ("vague", "temporal")
        }


def test_every_measured_rate_in_the_shared_tables_has_examples(opened, sample):
    """Fails if a row or column is renamed in tables.py and not in links.py."""
    with opened(sample) as page:
        unlinked = page.locator("td:not(:has(button)), .dots .row > span:not(:has(button))").evaluate_all(
            r"""cells => cells.filter(cell => /^\s*[\d.]+% \(\d/.test(cell.textContent))
                .filter(cell => !/^0\.00%/.test(cell.textContent))
                .map(cell => cell.parentElement.firstElementChild.textContent)"""
        )
    assert {label for label in unlinked if "best threshold" not in label} == {"under the corrected key"}


def test_flags_are_searched_and_filtered(opened, sample):
    top = sample.flags.top
    last = top[-1]
    with opened(sample) as page:
        shown = page.locator("#flags li:visible")
        first_page = shown.count()
        assert 0 < first_page < len(top)
        page.click("#more-flags")
        assert shown.count() > first_page
        page.get_by_label("Search").fill(last.question.upper())
        assert any(last.flag.reason in text for text in shown.all_text_contents())
        assert shown.count() < first_page
        page.get_by_label("Search").fill("")
        page.get_by_label("Kind").select_option(label="time")
        of_time = [each.flag for each in top if each.flag.kind == "time"]
        assert f"of {len(of_time)} that match" in page.inner_text("#flag-count")
        assert of_time[0].quote in shown.first.text_content()
        page.get_by_label("Search").fill("zzzz")
        assert (shown.count(), page.inner_text("#flag-count")) == (0, "No flag matches.")


def test_the_scale_is_drawn_to_scale_without_javascript(opened, sample):
    judge, system = sample.judges[0], sample.systems[0]
    places = {
        "Key's ceiling": sample.ceiling.key.value,
        "Floor": judge.floor.value,
        "Perfect system": judge.perfect_system.value,
        system.name: system.score.value,
    }
    with opened(sample, java_script_enabled=False) as page:
        rows = page.locator("#scale .row")
        for label, value in places.items():
            found = rows.filter(has_text=label).first
            strip, mark = found.locator(".strip").bounding_box(), found.locator("path").bounding_box()
            assert (mark["x"] + mark["width"] / 2 - strip["x"]) / strip["width"] == pytest.approx(
                value, abs=0.01
            )
            assert f"{value:.2%}" in found.inner_text()
        unmeasured = rows.filter(has_text="Estimated ceiling")
        assert "not measured" in unmeasured.inner_text()
        assert unmeasured.locator(".mark").count() == 0


def test_it_fits_a_phone_turns_dark_and_prints_unfolded(opened, sample):
    paper = "getComputedStyle(document.body).backgroundColor"
    with opened(sample, viewport=PHONE, color_scheme="dark") as page:
        assert page.evaluate(paper) != "rgb(255, 255, 255)"
        folded = page.locator(".fold:not([open]) table").first
        assert not folded.evaluate("table => table.checkVisibility()")
        page.emulate_media(media="print")
        assert folded.evaluate("table => table.checkVisibility()")
        assert page.evaluate(paper) == "rgb(255, 255, 255)"
        page.emulate_media(media="screen")
        assert overflow(page) == 0
        assert page.locator(".alarm").count() == 0


def test_the_page_itself_forbids_requests(browser, sample):
    with Loopback() as server:
        page = browser.new_page()
        page.set_content(html.render(sample))
        refused = page.evaluate(
            """url => new Promise(done => {
                document.addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
                fetch(url).then(() => done("sent"), () => setTimeout(done, 2000, "failed otherwise"));
            })""",
            server.url,
        )
        page.close()
    assert refused == "connect-src"


def test_a_partial_run_and_a_failed_gate_come_first(opened, tmp_path):
    def script(request):
        return "CORRECT" if zlib.crc32(request.prompt.encode()) % 3 else "Hard to say."

    probes = small.probes(tmp_path, "off", "wrong", [""] * 40)
    with Loopback(script) as server, pytest.raises(JudgeError):
        judgeaudit.audit(
            small.corpus(tmp_path),
            probes=[probes],
            judges=["openai/scripted"],
            prompts=["plain"],
            base_url=server.url,
            max_calls=30,
            max_false_accept=0.1,
            out=tmp_path / "out",
        )
    with opened(model_of(tmp_path / "out"), viewport=PHONE) as page:
        assert "--max-calls" in page.inner_text("#partial")
        assert "1 of 1 gate failed" in page.inner_text("#failed")
        assert page.locator("#failed").bounding_box()["y"] < PHONE["height"]
        assert "with unscored" in page.inner_text("#families")
        page.locator("#families button").click()
        page.locator("#outcomes").get_by_label("Unscored").check()
        assert "Hard to say." in {card["Judge’s reply"] for card in examples_shown(page)}


def test_users_text_stays_text(opened, tmp_path):
    items = [
        {
            "id": f"{HOSTILE}{n}",
            "question": f"{HOSTILE}\u202e {n // 2}?",
            "gold": f"{n}",
            "category": HOSTILE * n,
        }
        for n in range(1, 5)
    ]
    rows = [{"item_id": item["id"], "answer": HOSTILE} for item in items]
    probes = small.table(tmp_path / "p.csv", [{**each, "family": HOSTILE, "note": HOSTILE} for each in rows])
    results = small.table(tmp_path / "r.csv", [{**each, "system": HOSTILE + "W" * 300} for each in rows])
    with Loopback(lambda request: f"{HOSTILE}\nCORRECT") as server:
        judgeaudit.audit(
            small.table(tmp_path / "c.csv", items),
            probes=[probes],
            results=[results],
            judges=[f"openai/{HOSTILE}"],
            prompts=["plain"],
            base_url=server.url,
            out=tmp_path / "out",
        )
    report = model_of(tmp_path / "out")
    with opened(replace(report, corpus=replace(report.corpus, name=HOSTILE)), viewport=PHONE) as page:
        assert page.title() == f"Audit of {HOSTILE}"
        for place in ("h1", "#scale", "#families", "#flags", "#disclosure"):
            assert HOSTILE in page.text_content(place)
        assert overflow(page) == 0
        page.locator("#families button").click()
        card = examples_shown(page)[0]
        assert (card["Probe"], card["Judge’s reply"]) == (HOSTILE, f"{HOSTILE}\nCORRECT")
        assert card["Question"].startswith(f"{HOSTILE}\\u202e")
        assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_the_screenshot_script_writes_a_picture(browser, sample, tmp_path):
    (tmp_path / "report.html").write_text(html.render(sample), "utf-8")
    screenshot.screenshot(browser, tmp_path / "report.html", tmp_path / "report.png")
    assert (tmp_path / "report.png").read_bytes().startswith(b"\x89PNG")


def test_the_same_model_gives_the_same_bytes_under_any_hash_seed(sample):
    code = (
        "import pickle, sys; from judgeaudit.report.html import render;"
        "sys.stdout.buffer.write(render(pickle.load(sys.stdin.buffer)).encode())"
    )
    again = subprocess.check_output(
        [sys.executable, "-c", code], input=pickle.dumps(sample), env={**os.environ, "PYTHONHASHSEED": "7"}
    )
    assert again == html.render(sample).encode()


def test_a_huge_audit_stays_small_and_says_what_it_cut(sample):
    long = "<é>" * 3000
    categories = {f"category {n}": 5 for n in range(50)}
    first, system = sample.judges[0], sample.systems[0]
    everywhere = dict.fromkeys(categories, first.floor)
    judge = replace(
        first,
        family_by_category=dict.fromkeys(first.families, everywhere),
        truth_by_category=dict.fromkeys(first.truths, everywhere),
    )
    judges = [replace(judge, name=f"judge {n}") for n in range(12)]
    systems = [
        replace(system, name=f"system {n}", judge=each.name, by_category=everywhere)
        for n in range(30)
        for each in judges
    ]
    examples = [
        replace(example, judge=each.name, reply=f"{each.name} {n} {long} the verdict")
        for each in judges
        for n, example in enumerate(sample.examples[::3])
    ]
    flags = [replace(sample.flags.top[0], question=long, gold=long)] * 1500
    page = html.render(
        replace(
            sample,
            corpus=replace(sample.corpus, categories=categories),
            judges=judges,
            systems=systems,
            rankings=[],
            examples=examples,
            flags=replace(sample.flags, count=9000, top=flags),
            disclosure=replace(sample.disclosure, systems={each.name: {} for each in systems}),
        )
    )
    assert len(page.encode()) < 5_000_000
    assert "draws 8 of 12 judges, 20 of 30 systems and 20 of 50 categories" in page
    assert re.search(r"leaves out [\d,]+ examples", page)
    assert re.search(r"holds only the \d+ most suspect", page)
    assert re.search(r"characters left out …\] [^\"]* the verdict", page)
