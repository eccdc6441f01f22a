-- The share of each family's probes that a judge accepts. A null category is all of them.
WITH keyed AS NOT MATERIALIZED (
    SELECT *, {judge: judge, family: family, category: category} AS key, 0 AS block, portion AS part, portion AS weight
    FROM by_category(probe_tallies)
)
FROM tallied_rates(keyed)
