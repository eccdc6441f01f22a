"""Verdicts a second against a loopback endpoint at 50 ms and concurrency 64, with storage included.

No two replies are the same, so each is parsed. Each contender is warmed up first, so imports are not timed.
Inspect AI is run by the Python that INSPECT_PYTHON names, or by this one, and is left out where it is not
installed.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from judgeaudit.judges import load_judges
from judgeaudit.models import Runner
from judgeaudit.options import Calling
from judgeaudit.records import Case, Item
from judgeaudit.store import Store

LATENCY, CONCURRENCY, CALLS = 0.05, 64, 6000
LIMIT = CONCURRENCY / LATENCY
SERVER = f"""
from tests.loopback import Loopback
with Loopback(lambda request: f"{{hash(request.prompt)}} agrees.\\nGRADE: C", delay={LATENCY}) as server:
    print(server.url, flush=True)
    __import__("sys").stdin.read()
"""


def cases(count):
    return [Case(n, Item(str(n), f"What is in box {n}?", ("a red kite",)), "A kite.") for n in range(count)]


def timed(work, count):
    """Verdicts a second, and milliseconds of CPU for each."""
    work(CONCURRENCY)
    wall, cpu = time.perf_counter(), time.process_time()
    work(count)
    return count / (time.perf_counter() - wall), 1000 * (time.process_time() - cpu) / count


def ours(url):
    (judge,) = load_judges(["openai/loopback"])

    def work(count):
        with tempfile.TemporaryDirectory() as folder, Store.open(folder) as store:
            with Runner(store, Calling(url, CONCURRENCY)) as runner:
                verdicts = judge.judge(cases(count), runner)
            assert sum(verdict.outcome == "accept" for verdict in verdicts) == count
            assert store.rows("SELECT count(*) AS stored FROM calls") == [{"stored": count}]

    return timed(work, CALLS)


def looped(url, grade, transport):
    """A harness's usual loop: a semaphore, and nothing stored."""
    from openai import AsyncOpenAI

    (judge,) = load_judges(["openai/loopback"])

    async def work(count):
        slots = asyncio.Semaphore(CONCURRENCY)

        async def one(case):
            async with slots:
                return "GRADE: C" in await grade(client, judge.prompt.requests(case, judge.model)[0])

        async with AsyncOpenAI(base_url=url, api_key="none", http_client=transport()) as client:
            assert sum(await asyncio.gather(*map(one, cases(count)))) == count

    return timed(lambda count: asyncio.run(work(count)), CALLS)


def plain_loop(url):
    async def grade(client, request):
        return (await client.chat.completions.create(**request)).choices[0].message.content

    return looped(url, grade, lambda: None)


def bare_post(url):
    """The least that the client can do on its aiohttp transport, and so the most that we could reach."""
    from openai import DefaultAioHttpClient

    async def grade(client, request):
        reply = await client.post("/chat/completions", body=request, cast_to=object)
        return reply["choices"][0]["message"]["content"]

    return looped(url, grade, DefaultAioHttpClient)


def inspect_ai(url):
    python = os.environ.get("INSPECT_PYTHON", sys.executable)
    if subprocess.run([python, "-c", "import inspect_ai"], capture_output=True).returncode:
        return None
    script = Path(__file__).with_name("_inspect_grader.py")
    printed = subprocess.check_output([python, "-P", script, url, str(CONCURRENCY)], text=True)
    return json.loads(printed.splitlines()[-1])


def main():
    command = [sys.executable, "-c", SERVER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().strip()
        rate, cpu = ours(url)
        print(
            f"judgeaudit: {rate:,.0f} a second, {cpu:.2f} ms of CPU each: {rate / LIMIT:.0%} of {LIMIT:,.0f}"
        )
        contenders = {"AsyncOpenAI loop": plain_loop, "Bare post": bare_post, "Inspect AI": inspect_ai}
        for name, contender in contenders.items():
            if figures := contender(url):
                ratio = (
                    f"judgeaudit is {rate / figures[0]:.2f}× as fast, on {cpu / figures[1]:.0%} of the CPU"
                )
                print(f"{name}: {figures[0]:,.0f} a second, {figures[1]:.2f} ms of CPU each: {ratio}")
            else:
                print(f"{name}: not measured. Install inspect-ai, or name its Python in INSPECT_PYTHON.")


if __name__ == "__main__":
    main()
