-- The families and systems whose answers are to several items, all of one group.
SELECT name
FROM cases JOIN answer_key USING (item_id)
WHERE kind IN ('probe', 'answer')
GROUP BY kind, name
HAVING min(group_id) = max(group_id) AND min(original) < max(original)
ORDER BY name
