import re
from pathlib import Path

from judgeaudit import probes
from judgeaudit.probes import FAMILIES, WRITTEN
from judgeaudit.probes.lexicon import stock

PACKAGE = Path(probes.__file__).parent


def test_the_docs_list_every_family_by_its_docstring():
    page = (PACKAGE.parents[1] / "docs" / "families.md").read_text("utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \| (wrong|vague|partial|right) \| (.+?) \|", page, re.MULTILINE)
    assert rows == [(family.name, family.truth, family.description) for family in FAMILIES + WRITTEN]


def test_every_section_that_the_code_names_exists():
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = re.findall(r'stock\("([\w ]+)"\)', source)
    assert names
    assert all(map(stock, names))


def test_wrong_answers_are_filed_under_listed_topics():
    def headings(file):
        return set(re.findall(r"^([^#\n]+?): ", (PACKAGE / "words" / file).read_text("utf-8"), re.MULTILINE))

    assert headings("by_topic.txt") | set(stock("sciences")) <= headings("topics.txt")
    assert headings("gists.txt") == headings("topics.txt")
