"""A grading script for `capture` to run: its argument is an expression that grades one row."""

import json
import os
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def post(body, path="/chat/completions", base="OPENAI_BASE_URL"):
    headers = {"Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
    request = urllib.request.Request(os.environ[base] + path, json.dumps(body).encode(), headers)
    with urllib.request.urlopen(request) as reply:
        return reply.read().decode()


def ask(text, system=None, **parameters):
    messages = [{"role": "system", "content": system}] if system else []
    return post({"model": "m", "messages": [*messages, {"role": "user", "content": text}], **parameters})


def grade(row):
    return eval(sys.argv[1], {**globals(), **row, "q": row["question"], "g": row["gold"], "a": row["answer"]})


rows = json.loads(Path("run.json").read_text("utf-8"))
with ThreadPoolExecutor(int(os.environ.get("WORKERS", 4))) as pool:
    list(pool.map(grade, rows))
