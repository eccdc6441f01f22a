import asyncio

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import FactualCorrectness

metric = FactualCorrectness(llm=llm_factory("gpt-4o-mini", client=AsyncOpenAI()))
runner = asyncio.Runner()


def grade(question, gold, candidate):
    return runner.run(metric.ascore(response=candidate, reference=gold)).value
