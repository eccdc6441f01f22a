"""Finds other people's data: beside the checkout, or else in the cache that `judgeaudit fetch` fills."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def real(name):
    """The path of a real data file such as `locomo/locomo10.json`; skips the test where it is absent."""
    from judgeaudit.formats import cache_dir

    for folder in (SHARED / "data", SHARED, cache_dir()):
        if (folder / name).exists():
            return folder / name
    if os.environ.get("CI") and SHARED.exists():
        pytest.fail(f"{name} is missing from {SHARED}")
    return pytest.skip(f"needs {name}, which is neither in ../shared nor in the `judgeaudit fetch` cache")
