"""The built-in families. Each is a function whose docstring is its definition."""
