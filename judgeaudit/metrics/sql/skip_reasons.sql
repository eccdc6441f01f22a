-- Why each family made no probe for some items.
FROM skips ORDER BY family, items DESC, reason
