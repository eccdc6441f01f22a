-- The share accepted against a changed gold: of answers that follow it (`right`), and of the original (`wrong`).
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge, truth: truth} AS key, group_id, original AS item_id, accepted AS score
    FROM probe_scores
    WHERE role = 'key'
)
FROM rates(scored)
