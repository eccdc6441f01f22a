-- One system's score less another's, on the answerable items that one judge scored for both.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {judge: judge, first: a.system, second: b.system} AS key, a.group_id, a.original AS item_id,
        a.accepted - b.accepted AS score
    FROM answer_scores AS a
    JOIN answer_scores AS b USING (judge, item_id)
    WHERE a.system < b.system AND a.answerable AND a.accepted + b.accepted IS NOT NULL
)
FROM rates(scored)
