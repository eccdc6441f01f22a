-- The answerable items with a headline probe of each truth, leaving out the families that fit any gold.
SELECT truth, count(DISTINCT item_id) AS items
FROM cases JOIN items USING (item_id)
WHERE kind = 'probe' AND role = 'headline' AND answerable AND name NOT IN (FROM generic_families)
GROUP BY truth
ORDER BY truth DESC
