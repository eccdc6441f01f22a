-- Each version of a corpus that was reviewed here, so that work on an item can follow it to the next.
-- When it does, its rows in the logs take that version's checksum and the item's id there.
CREATE TABLE versions (
    checksum VARCHAR NOT NULL,
    item_id VARCHAR NOT NULL,
    question VARCHAR NOT NULL,
    gold VARCHAR NOT NULL,
    passage VARCHAR NOT NULL  -- a digest; empty where there is none, or it is unknown
);

INSERT INTO versions
SELECT checksum, item_id, question, gold, ''
FROM items, (SELECT value ->> 'checksum' AS checksum FROM run WHERE name = 'corpus')
WHERE checksum IN (
    SELECT checksum FROM decision_log
    UNION SELECT checksum FROM label_sample_items
    UNION SELECT checksum FROM gold_sample_log
)
ORDER BY position;

-- Every label given to a probe. The latest row for the same three texts stands; a null `label` is an undo.
CREATE TABLE probe_label_log (
    entry INTEGER NOT NULL,
    question VARCHAR NOT NULL,
    gold VARCHAR NOT NULL,
    answer VARCHAR NOT NULL,
    label VARCHAR,  -- right, wrong, vague, partial or arguable
    source VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL
);

-- A sample of probes is the first `size` of them, in the order that `seed` gives.
CREATE TABLE probe_sample_log (
    seed BIGINT NOT NULL,
    size INTEGER NOT NULL
);

-- The latest audit's probes, as a judge and a labeller see them.
CREATE VIEW shown_probes AS
SELECT case_id, item_id, question, coalesce(array_to_string(golds::VARCHAR[], ' OR '), gold) AS gold, answer
FROM cases JOIN items USING (item_id)
WHERE kind = 'probe';

CREATE VIEW probe_labels AS
SELECT case_id, label, entry
FROM shown_probes
JOIN (
    FROM probe_label_log
    QUALIFY row_number() OVER (PARTITION BY question, gold, answer ORDER BY entry DESC) = 1 AND label IS NOT NULL
) USING (question, gold, answer);
