import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import judgeaudit

PACKAGE = Path(judgeaudit.__file__).parent
LAYERS = [
    ["records", "errors", "progress"],
    ["options"],
    ["store", "stats"],
    ["facts"],
    ["formats"],
    ["models"],
    ["prompts"],
    ["probes", "judges", "gold", "metrics"],
    ["report"],
    ["review"],
    ["tuning"],
    ["commands"],
    ["api"],
    ["cli", "__init__"],
    ["__main__"],
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("judgeaudit."))


def test_imports_point_one_way():
    upward = [
        (str(path.relative_to(PACKAGE)), other)
        for path in PACKAGE.rglob("*.py")
        for own in [path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for other in imported_parts(path)
        if other != own and LEVEL[other] >= LEVEL[own]
    ]
    assert upward == []


def test_a_class_name_has_one_meaning():
    names = Counter(
        node.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, uses in names.items() if uses > 1] == []


def test_the_command_line_starts_without_heavy_packages():
    code = "import sys, judgeaudit.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"polars", "duckdb", "openai", "numpy", "scipy", "dateparser", "judgeaudit.facts"}


def test_every_public_name_loads_and_is_documented():
    for name in judgeaudit.__all__:
        assert callable(getattr(judgeaudit, name)), name
        assert getattr(judgeaudit, name).__doc__, name
