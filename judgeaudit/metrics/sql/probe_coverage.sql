-- Each family: its probes, and the items they cover.
SELECT
    family, truth, answerable, min(source) AS source, count(*) AS probes, count(DISTINCT item_id) AS items,
    if(bool_or(role = 'headline'), 'headline', min(role)) AS role
FROM probes
GROUP BY family, truth, answerable
ORDER BY NOT answerable, NOT bool_or(role = 'headline'), list_position(['wrong', 'vague', 'partial', 'right'], truth), family
