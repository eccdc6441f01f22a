-- The mean of the graded scores that a results file records, over all its items.
WITH scored AS NOT MATERIALIZED (
    SELECT {system: system} AS key, group_id, original AS item_id, graded AS score FROM answers WHERE graded IS NOT NULL
)
FROM rates(scored)
