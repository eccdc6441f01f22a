"""One module for each benchmark's or harness's layout.

A layout of results has `recognises(document)` and `runs(document)`. A layout of a corpus has
`recognises(document)`, `read(document)` and `write(document, edited, path)`.
"""
