from deepeval.metrics import GEval
from deepeval.test_case import LLMTestCase, SingleTurnParams

SHOWN = [SingleTurnParams.INPUT, SingleTurnParams.ACTUAL_OUTPUT, SingleTurnParams.EXPECTED_OUTPUT]


def grade(question, gold, candidate, steps=None):
    metric = GEval("Correctness", SHOWN, "Is the output right?", steps, model="gpt-4o-mini", async_mode=False)
    metric.measure(LLMTestCase(input=question, actual_output=candidate, expected_output=gold))
    return metric.is_successful()
