"""From rows to records. `table` reads any table, and the other layouts tell it what is particular to them.

`answers.AnswerLayout` says what a layout of results has, and `corpus.CorpusLayout` what one of a corpus has.
"""
