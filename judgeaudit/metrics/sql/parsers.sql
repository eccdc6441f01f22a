-- Replies that the user's parse rule and the built-in parser read differently.
SELECT judge, outcome AS yours, builtin_outcome AS ours, count(*) AS replies
FROM verdicts
WHERE builtin_outcome <> outcome
GROUP BY ALL
ORDER BY ALL
