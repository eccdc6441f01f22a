"""One report model, built from the store, and its terminal, Markdown, HTML and JSON views."""
