-- The share accepted at each severity of the graded probes.
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge, axis: axis, severity: severity} AS key, group_id, original AS item_id, accepted AS score
    FROM probe_scores
    WHERE axis IS NOT NULL AND severity IS NOT NULL AND accepted IS NOT NULL
)
FROM rates(scored)
