"""The page as a browser shows it."""

import os
import pickle
import re
import subprocess
import sys
import zlib
from dataclasses import replace

import pytest

import judgeaudit
from judgeaudit.errors import JudgeError
from judgeaudit.metrics import Lookup
from judgeaudit.report import html
from tests import small
from tests.loopback import Loopback
from tests.report import screenshot

HOSTILE = """</script><script>alert(1)</script><!--<img src=x onerror="alert(2)">'&amp;{{7*7}}"""
SCROLLS_BEYOND = """(panel, before) => new Promise((done) => {
    setInterval(() => panel.scrollTop > before && done(true), 20);
    setTimeout(done, 5000, false);
})"""
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def sample(sample):
    return sample._model


def examples_shown(page):
    page.wait_for_selector("#examples li")
    return page.locator("#examples li").evaluate_all(
        """cards => cards.map(card => Object.fromEntries(
            [...card.querySelectorAll("dt")].map(dt => [dt.textContent, dt.nextSibling.textContent])
        ))"""
    )


def overflow(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def bottom(page, selector):
    return max(
        box["y"] + box["height"] for box in (each.bounding_box() for each in page.locator(selector).all())
    )


def test_five_judges_and_fourteen_systems_leave_the_first_screen_whole(opened, crowded):
    report = replace(crowded._model, gates=[])
    with opened(report, viewport={"width": 1366, "height": 800}) as page:
        assert page.locator(".verdict strong").count() == 3
        assert page.locator("#judges tbody tr").count() == 6
        assert bottom(page, ".verdict, #scale, #example") < 800
        assert set(page.locator(".summary dfn").all_inner_texts()) >= {"probe", "family", "gold", "floor"}
        assert not re.search("truth|separation|discrimination", page.inner_text(".summary"))
        page.set_viewport_size({"width": 390, "height": 844})
        assert bottom(page, ".verdict strong") < 844
        assert overflow(page) == 0


def test_every_phrase_that_a_verdict_links_is_a_link(opened, sample):
    with opened(sample) as page:
        linked = page.locator(".verdict :is(strong, .detail) a").all_inner_texts()
    headlines = sample.headlines
    phrases = [
        phrase
        for each in (headlines.judge, headlines.key, headlines.score)
        for phrase in each.links
        if phrase in f"{each.verdict} {each.detail}"
    ]
    assert len(phrases) > 6
    assert sorted(linked) == sorted(phrases)


def test_the_keyboard_opens_scrolls_and_closes_the_examples(opened, sample):
    with opened(sample) as page:
        point = page.get_by_role("link", name=re.compile("^7 days off")).first
        point.press("Enter")
        assert len(examples_shown(page)) > 5
        assert "7 days off" in page.inner_text("#examples-of")
        behind = page.evaluate("scrollY")
        for key in ("ArrowDown", "PageDown"):
            before = page.evaluate("examples.scrollTop")
            page.keyboard.press(key)
            assert page.locator("#examples").evaluate(SCROLLS_BEYOND, before)
        page.keyboard.press("Escape")
        page.wait_for_url(re.compile("html$"))
        assert point.evaluate("point => point === document.activeElement")
        assert page.evaluate("scrollY") == behind > 0
        assert page.locator("nav").bounding_box()["y"] == 0


def test_back_closes_the_examples_and_keeps_the_filters(opened, sample):
    kind = sample.flags.top[0].flag.kind
    with opened(sample) as page:
        page.get_by_label("Kind").select_option(kind)
        page.get_by_label("Search").fill("the")
        filtered = page.inner_text("#flag-count")
        assert "that match" in filtered
        page.locator("#families a").first.click()
        page.wait_for_selector("#examples[open]")
        page.go_back()
        page.wait_for_selector("#examples", state="hidden")
        assert page.inner_text("#flag-count") == filtered
        page.goto("about:blank")
        page.go_back()
        assert (page.get_by_label("Search").input_value(), page.inner_text("#flag-count")) == (
            "the",
            filtered,
        )


def test_the_search_matches_whole_words_phrases_and_curly_apostrophes(opened, sample):
    questions = ["Who is Ann’s cat?", "Is the category red?", "Was the red cat (2+2) old?", "北京有多少人?"]
    first = sample.flags.top[0]
    flag = replace(first.flag, reason="", quote="", proposed_gold="")
    top = [replace(first, flag=flag, question=question, gold="") for question in questions]
    searches = {
        "CAT": ["cat", "cat"],
        "cat red": ["red", "cat"],
        '"red cat"': ["red cat"],
        "“cat red”": [],
        "ann's": ["Ann’s"],
        "(2+2)": ["(2+2)"],
        "多少": ["多少"],
        "categ": [],
    }
    with opened(replace(sample, flags=replace(sample.flags, top=top))) as page:
        for search, marks in searches.items():
            page.get_by_label("Search").fill(search)
            assert page.locator("#flag-list li:visible mark").all_inner_texts() == marks, search
        assert page.inner_text("#flag-count") == "No flag matches."


def test_the_scale_is_drawn_to_scale_without_javascript(opened, sample):
    judge, system = sample.judges[0], sample.systems[0]
    places = {
        "Key's ceiling": sample.ceiling.key.value,
        "Floor": judge.floor.value,
        "Perfect system": judge.perfect_system.value,
        system.name: system.score.value,
    }
    with opened(sample, java_script_enabled=False) as page:
        for label, value in places.items():
            found = page.locator("#scale tr", has_text=label).first
            ends = [line.bounding_box()["x"] for line in found.locator(".grid").all()]
            mark = found.locator("path").bounding_box()
            at = (mark["x"] + mark["width"] / 2 - ends[0]) / (ends[-1] - ends[0])
            assert at == pytest.approx(value, abs=0.01)
            assert f"{value:.2%}" in found.inner_text()
        unmeasured = page.locator("#whole-scale tr", has_text="Estimated ceiling")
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
    with opened(judgeaudit.write_report(tmp_path / "out")._model, viewport=PHONE) as page:
        assert "--max-calls" in page.inner_text("#partial")
        assert "1 of 1 gate failed" in page.inner_text("#failed")
        assert page.locator("#failed").bounding_box()["y"] < PHONE["height"]
        assert "with unscored" in page.inner_text("#families")
        page.locator("#families a").click()
        page.locator("#outcomes").get_by_label("Unscored").check()
        assert "Hard to say." in {card.get("Judge’s reply") for card in examples_shown(page)}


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
        audit = judgeaudit.audit(
            small.table(tmp_path / "c.csv", items),
            probes=[probes],
            results=[results],
            judges=[f"openai/{HOSTILE}"],
            prompts=["plain"],
            base_url=server.url,
            out=tmp_path / "out",
        )
    report = audit._model
    with opened(replace(report, corpus=replace(report.corpus, name=HOSTILE)), viewport=PHONE) as page:
        assert page.title() == f"Audit of {HOSTILE}"
        for place in ("h1", "#scale", "#example", "#families", "#flag-list", "#disclosure"):
            assert HOSTILE in page.text_content(place)
        assert overflow(page) == 0
        page.locator("#families a").click()
        card = examples_shown(page)[0]
        assert (card["Answer"], card["Judge’s reply"]) == (HOSTILE, f"{HOSTILE}\nCORRECT")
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
    cohorts = Lookup(
        {
            **cohort,
            "judge": each.name,
            "examples": [
                {**e, "turn": e["turn"] * 12 + n, "reply": f"{n} {e['turn']} {long} the verdict"}
                for e in cohort["examples"][:1]
            ],
        }
        for n, each in enumerate(judges)
        for cohort in sample.examples.cohorts.where(judge=first.name)
    )
    flags = [replace(sample.flags.top[0], question=long, gold=long)] * 1500
    page = html.render(
        replace(
            sample,
            corpus=replace(sample.corpus, categories=categories),
            judges=judges,
            systems=systems,
            rankings=[],
            examples=replace(sample.examples, cohorts=cohorts),
            rank_moves=[],
            headlines=replace(sample.headlines, by_judge={j.name: sample.headlines.judge for j in judges}),
            flags=replace(sample.flags, count=9000, top=flags),
            disclosure=replace(sample.disclosure, systems={each.name: {} for each in systems}),
        )
    )
    assert len(page.encode()) < 5_000_000
    assert "draws 8 of 12 judges, 20 of 30 systems and 20 of 50 categories" in page
    assert re.search(r"holds only the \d+ most suspect", page)
    assert re.search(r"characters left out …\] [^\"]* the verdict", page)
