"""The corpora that the probes are measured on, one or two for each shape of gold."""

from functools import cache

from judgeaudit import probes
from judgeaudit.formats import read_corpus
from judgeaudit.records import Probe
from tests.real_data import real

CORPORA = {
    "LoCoMo": "locomo/locomo10.json",
    "SimpleQA": "simpleqa/test.csv",
    "FinanceBench": "financebench/questions.jsonl",
    "CLAPNQ": "clapnq/answerable.jsonl",
    "LlamaIndex": "llamaindex/rag_dataset.json",
    "GSM8K": "gsm8k/test.jsonl",
    "MATH-500": "math500/test.jsonl",
    "MMLU": "mmlu/items.jsonl",
    "XQuAD zh": "squad/xquad.zh.json",
    "XQuAD de": "squad/xquad.de.json",
}
GENERIC = {family.name for family in probes.FAMILIES if family.generic}


@cache
def generated(name, seed=0):
    """A corpus and its probes."""
    corpus = read_corpus(real(CORPORA[name]))
    return corpus, [it for it in probes.generate(corpus, probes.FAMILIES, seed=seed) if isinstance(it, Probe)]
