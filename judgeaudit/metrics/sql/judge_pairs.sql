-- One judge's mistakes less another's, on the probes that both scored, averaged as in `mistakes`.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {first: a.judge, second: b.judge, mistake: if(truth = 'right', 'false_reject', 'false_accept')} AS key,
        truth AS block, family AS part, 1 AS weight, group_id, item_id,
        (a.accepted - b.accepted) * if(truth = 'right', -1, 1) AS score
    FROM scores AS a
    JOIN scores AS b USING (case_id)
    JOIN probes USING (case_id)
    WHERE a.judge < b.judge AND answerable AND a.accepted + b.accepted IS NOT NULL
)
FROM weighted_rates(scored)
