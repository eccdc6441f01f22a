-- The share of each family's probes that a judge accepts. A null category is all of them.
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge, family: family, category: shown} AS key, group_id, item_id, accepted AS score
    FROM probe_scores, unnest([NULL, category]) AS categories(shown)
    WHERE shown IS DISTINCT FROM ''
)
FROM rates(scored)
