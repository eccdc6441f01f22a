-- The share of each family's probes that a judge accepts. A null category is all of them.
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge, family: family, category: category} AS key, group_id, item_id, accepted AS score
    FROM by_category(probe_scores)
)
FROM rates(scored)
