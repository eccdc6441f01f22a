-- The judges that scored ten or more right probes which were not made by rule, and do not hold the gold.
SELECT judge, count(*) AS probes
FROM probe_scores JOIN (SELECT case_id, gold FROM shown_probes) USING (case_id)
WHERE truth = 'right' AND role = 'headline' AND answerable AND source <> 'generated' AND accepted IS NOT NULL
    AND NOT list_bool_or([contains(spaced(answer), spaced(alias)) FOR alias IN string_split(gold, ' OR ')])
GROUP BY judge
HAVING count(*) >= 10
