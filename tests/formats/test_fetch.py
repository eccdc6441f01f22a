"""`fetch`, against a server on the loopback interface."""

import csv
import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from judgeaudit.cli.fetch import fetch as fetch_command
from judgeaudit.formats import fetch as fetching
from judgeaudit.formats import read_corpus
from judgeaudit.formats.fetch import fetch
from judgeaudit.formats.sources import manifest
from tests.real_data import real

BODY = b"question,gold\nWhich river?,Loire\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The mirror for every name. `locomo` expects the checksum of BODY."""
    state = SimpleNamespace(status=200, body=BODY, length=None, asked=[], cache=tmp_path / "cache")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            self.send_response(state.status)
            self.send_header("Content-Length", str(state.length or len(state.body)))
            self.end_headers()
            self.wfile.write(state.body)

        def log_message(self, *arguments):
            pass

    entries = manifest()
    entries["locomo"] = replace(entries["locomo"], sha256=hashlib.sha256(BODY).hexdigest())
    with HTTPServer(("127.0.0.1", 0), Handler) as state.http:
        threading.Thread(target=state.http.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(fetching, "manifest", lambda: entries)
        monkeypatch.setenv("JUDGEAUDIT_MIRROR", f"http://127.0.0.1:{state.http.server_port}/")
        monkeypatch.setenv("JUDGEAUDIT_CACHE", str(state.cache))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        state.http.shutdown()


def test_a_fetched_name_works_as_a_file(server, refusal):
    assert "judgeaudit fetch locomo" in refusal(read_corpus, "locomo")
    assert fetch("locomo") == fetch("locomo") == server.cache / "locomo/locomo10.json"
    assert server.asked == ["/locomo/locomo10.json"]
    assert read_corpus("locomo").items[0].gold == "Loire"


def test_a_damaged_copy_is_fetched_again(server):
    fetch("locomo").write_text("damaged")
    assert fetch("locomo").read_bytes() == BODY


@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        ("locomo", {"body": b"other"}, "checksum"),
        ("locomo", {"status": 404}, "Not Found"),
        ("longmemeval-s", {"length": 999}, "stopped after"),
        ("longmemeval-s", {"body": b"<html>"}, "web page"),
    ],
)
def test_a_failed_download_leaves_nothing(name, fault, cause, server, refusal):
    vars(server).update(fault)
    assert cause in refusal(fetch, name)
    assert not [path for path in server.cache.rglob("*") if path.is_file()]


def test_offline_it_says_which_file_to_put_where(server, refusal):
    server.http.shutdown()
    server.http.server_close()
    message = refusal(fetch, "locomo-errors")
    assert manifest()["locomo-errors"].url in message
    assert message.endswith(str(server.cache / "locomo/errors.json"))


def test_command(server, refusal):
    app = typer.Typer()
    app.command()(fetch_command)
    assert "CC BY-NC 4.0" in CliRunner().invoke(app, ["locomo"]).stderr
    assert "[cached]" in CliRunner().invoke(app, []).stdout.splitlines()[0]
    assert "Did you mean `locomo`?" in refusal(fetch, "locmo")


def test_the_manifest_agrees_with_the_list_of_sources():
    sources = {
        row["path"]: row
        for row in csv.DictReader(real("SOURCES.tsv").read_text().splitlines(), delimiter="\t")
    }
    for download in (one for one in manifest().values() if one.sha256):
        _, _, _, owner, repository, commit, path = download.url.split("/", 6)
        assert (sources[path]["github_repo"], sources[path]["commit"]) == (f"{owner}/{repository}", commit)
        assert download.sha256 in sources[path]["sha256"] + sources[path]["note"]
