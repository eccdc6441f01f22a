"""The DuckDB file in an audit's folder: opening it, migrating it, and moving rows in and out."""

from judgeaudit.store.database import FILE, FORMAT, Store, default_folder, now
from judgeaudit.store.run_facts import RunFacts

__all__ = ["FILE", "FORMAT", "RunFacts", "Store", "default_folder", "now"]
