-- By family, the probes that both of two judges scored, and how the first's mistakes differ from the second's.
SELECT
    a.judge AS first, b.judge AS second, family,
    if(truth = 'right', 'false_reject', 'false_accept') AS mistake,
    count(*) AS n,
    sum((a.accepted - b.accepted) * if(truth = 'right', -1, 1)) AS more_mistakes,
    sum(abs(a.accepted - b.accepted)) AS changed
FROM scores AS a
JOIN scores AS b USING (case_id)
JOIN probes USING (case_id)
WHERE a.judge < b.judge AND answerable AND role = 'headline' AND a.accepted + b.accepted IS NOT NULL
GROUP BY ALL
ORDER BY ALL
