import json
import zlib
from contextlib import contextmanager

import pytest

import judgeaudit
from judgeaudit.report import html
from tests import small
from tests.report import screenshot


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    return judgeaudit.audit("sample", out=tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """Five judges, fourteen labelled systems, repeats, unscored replies, a claim and failed gates."""
    folder = tmp_path_factory.mktemp("crowded")

    def judge(n):
        def grade(question, gold, candidate):
            draw = zlib.crc32(f"{n} {question} {candidate}".encode()) % 20
            return "Hard to say." if draw == 19 else draw < 3 * n

        grade.__name__ = f"a_judge_with_a_long_name_{n}"
        return grade

    results = [
        small.results(
            folder,
            f"system-{n}",
            answer=["I don't know" if (item + n) % 9 == 0 else f"box {item} of {n}" for item in range(24)],
            human=[(item + n) % 3 > 0 for item in range(24)],
        )
        for n in range(14)
    ]
    repeated = [
        {
            "item_id": f"q{n}",
            "answer": f"off {n}",
            "family": "off",
            "verdict": [n % 7 == 1, n % 7 == 2, False],
        }
        for n in range(20)
    ]
    (folder / "off.json").write_text(json.dumps(repeated))
    return judgeaudit.audit(
        small.corpus(folder, items=20, unanswerable=4),
        probes=[folder / "off.json", small.probes(folder, "same", "right", [1] * 20)],
        judges=[judge(n) for n in range(1, 6)],
        results=results,
        claim=80,
        max_false_accept=0.01,
        out=folder / "out",
    )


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
        path = tmp_path / "report.html"
        path.write_text(html.render(report), "utf-8")
        page, noticed, requests = browser.new_page(**options), [], []
        page.set_default_timeout(15_000)
        for event in ("console", "pageerror"):
            page.on(event, noticed.append)
        page.on("dialog", lambda alert: (noticed.append(alert), alert.dismiss()))
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.goto(path.as_uri())
        yield page
        page.close()
        assert noticed == []
        assert set(requests) == {path.as_uri()}

    return opened
