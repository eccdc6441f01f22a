"""From rows to records. `table` reads any table, and the other layouts tell it what is particular to them.

A layout of results has `recognises(document)` and `runs(document)`. A layout of a corpus has
`recognises(document)`, `read(document)` and `write(document, edited, path)`.
"""
