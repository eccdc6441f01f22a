"""Inspect AI's part of `throughput`. It imports nothing of ours, so that any environment can run it."""

import json
import sys
import tempfile
import time

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig, ModelOutput, get_model
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import solver


@solver
def answered():
    """Gives the answer without a call, so that grading is the only one."""

    async def solve(state, generate):
        state.output = ModelOutput.from_content("given", "A kite.")
        return state

    return solve


def grade(url, concurrency, count):
    config = GenerateConfig(max_connections=concurrency)
    model = get_model("openai-api/local/loopback", base_url=url, api_key="none", config=config, memoize=False)
    samples = [Sample(f"What is in box {number}?", target="a red kite") for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        task = Task(samples, solver=answered(), scorer=model_graded_qa())
        (log,) = eval(task, model=model, log_dir=folder, display="none", max_samples=concurrency)
        assert log.results.completed_samples == count
        assert log.results.scores[0].metrics["accuracy"].value == 1


def main(url, concurrency, count=600):
    grade(url, concurrency, 8)
    wall, cpu = time.perf_counter(), time.process_time()
    grade(url, concurrency, count)
    print(json.dumps([count / (time.perf_counter() - wall), 1000 * (time.process_time() - cpu) / count]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
