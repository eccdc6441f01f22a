-- One judge's mistakes less another's, on the probes that both scored, averaged as in `mistakes`.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {first: a.judge, second: b.judge, mistake: if(truth = 'right', 'false_reject', 'false_accept')} AS key,
        truth AS block, (family, coalesce(portion, 1)) AS part, weight * coalesce(portion, 1) AS weight,
        group_id, original AS item_id, (a.accepted - b.accepted) * if(truth = 'right', -1, 1) AS score
    FROM probe_scores AS a
    JOIN averaged_families USING (judge, family, answerable)
    JOIN scores AS b USING (case_id)
    LEFT JOIN portions USING (case_id)
    WHERE a.judge < b.judge AND overall AND role = 'headline' AND a.accepted + b.accepted IS NOT NULL
)
FROM weighted_rates(scored)
