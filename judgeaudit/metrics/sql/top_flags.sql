-- The 1,500 most suspect golds.
SELECT flags.*, question, gold, category, status FROM flags JOIN answer_key USING (item_id) ORDER BY rank LIMIT 1500
