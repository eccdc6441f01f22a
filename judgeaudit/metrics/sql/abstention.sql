-- The share of answerable and of unanswerable items that each system refused.
-- An item that a correction has given a gold is answerable.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {system: system, answerable: answerable OR status = 'corrected'} AS key, group_id, original AS item_id,
        abstained AS score
    FROM answers
    WHERE abstained IS NOT NULL
)
FROM rates(scored)
