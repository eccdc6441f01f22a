-- The share accepted of each truth: the mean of its families' rates. A null category is all of them.
WITH keyed AS NOT MATERIALIZED (
    SELECT
        *, {judge: judge, answerable: answerable, truth: truth, category: category} AS key,
        truth AS block, family AS part, 1 AS weight
    FROM by_category(probe_tallies)
)
FROM tallied_rates(keyed)
