"""Where `fetch` keeps what it downloads."""

import os
from pathlib import Path


def cache_dir() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("JUDGEAUDIT_CACHE") or user_cache_path("judgeaudit"))
