"""The DuckDB file in an audit's folder: opening it, migrating it, and moving rows in and out."""

from judgeaudit.store.database import FILE, FORMAT, Store, default_folder

__all__ = ["FILE", "FORMAT", "Store", "default_folder"]
