import csv
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import solver


@solver
def recorded():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("recorded", state.metadata["answer"])
        return state

    return solve


with Path("run.csv").open(encoding="utf-8") as file:
    samples = [Sample(row["question"], target=row["gold"], metadata=row) for row in csv.DictReader(file)]
task = Task(samples, solver=recorded(), scorer=model_graded_qa(model="openai/gpt-4o-mini"))
(log,) = eval(task, model="none", display="none")
print([sample.scores["model_graded_qa"].value == "C" for sample in log.samples])
