-- How well each fault, at each strictness, explains a judge's mistakes: their correlation, and the share of
-- mistakes where the faulty judge errs (the mean over families, so that one family cannot decide) and elsewhere.
WITH
    compared AS (
        SELECT
            judge, fault, cut, family, truth = 'right' AS rejects, (likeness >= cut)::INTEGER AS fooled,
            if(truth = 'right', 1 - accepted, accepted) AS mistake
        FROM self_check JOIN probe_scores USING (case_id), unnest([0.5, 0.65, 0.8, 0.9]) AS cuts(cut)
        WHERE accepted IS NOT NULL AND family NOT IN (FROM generic_families)
    ),
    by_family AS (
        SELECT judge, fault, cut, avg(mistake) AS mistakes, least(count(*), 10) AS weight
        FROM compared WHERE fooled = 1 GROUP BY judge, fault, cut, family
    )
SELECT
    judge, fault, cut::DOUBLE AS cut, rejects, sum(fooled) AS probes, round(corr(fooled, mistake), 6) AS fit,
    any_value(where_fooled) AS where_fooled, round(avg(mistake) FILTER (fooled = 0), 6) AS elsewhere
FROM compared
JOIN (
    SELECT judge, fault, cut, round(weighted_avg(mistakes, weight), 6) AS where_fooled FROM by_family GROUP BY ALL
) USING (judge, fault, cut)
GROUP BY judge, fault, cut, rejects
HAVING isfinite(fit)
ORDER BY judge, rejects, fit DESC, fault, cut
