-- The share of answers judged more than once whose verdicts differ.
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge} AS key, group_id, original AS item_id, accepted NOT IN (0, 1) AS score
    FROM scores
    JOIN cases USING (case_id)
    JOIN answer_key USING (item_id)
    WHERE scores.scored > 1
)
FROM rates(scored)
