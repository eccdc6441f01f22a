-- What people decided in this folder, and the samples drawn for them. Rows are only ever appended.
-- `checksum` is the corpus file's, so that work on one version is never applied to another.

-- Every decision about a gold. An item's latest row stands; a null `action` is an undo.
CREATE TABLE decision_log (
    entry INTEGER NOT NULL,
    checksum VARCHAR NOT NULL,
    item_id VARCHAR NOT NULL,
    was VARCHAR NOT NULL,  -- the gold it was decided about
    action VARCHAR,
    gold VARCHAR NOT NULL,
    evidence JSON NOT NULL,  -- a list of turn ids
    reason VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    queue VARCHAR NOT NULL,  -- what brought the item up: `flags` or `sample`
    decided_at TIMESTAMP NOT NULL  -- UTC
);

CREATE VIEW decisions AS
SELECT * FROM decision_log
QUALIFY row_number() OVER (PARTITION BY checksum, item_id ORDER BY entry DESC) = 1 AND action IS NOT NULL;

-- A draw puts every answerable item in an order, and a sample is the first `size` of them.
-- Enlarging a sample adds a row here for the same draw.
CREATE TABLE gold_sample_log (
    draw INTEGER NOT NULL,
    checksum VARCHAR NOT NULL,
    seed BIGINT NOT NULL,
    size INTEGER NOT NULL,
    drawn_at TIMESTAMP NOT NULL
);

-- The latest sample of each corpus.
CREATE VIEW gold_samples AS
SELECT * FROM gold_sample_log
QUALIFY row_number() OVER (PARTITION BY checksum ORDER BY draw DESC, size DESC) = 1;

-- Items already decided at the draw are counted, not sampled: they have no stratum and no position.
CREATE TABLE gold_sample_items (
    draw INTEGER NOT NULL,
    item_id VARCHAR NOT NULL,
    category VARCHAR NOT NULL,
    stratum INTEGER,  -- 0 is the most suspect
    position INTEGER,  -- from 1
    filed_action VARCHAR  -- what a corrections file said of the item at the draw
);

-- Every label given to an answer. An answer's latest row stands; a null `correct` is an undo.
CREATE TABLE label_log (
    entry INTEGER NOT NULL,
    checksum VARCHAR NOT NULL,
    item_id VARCHAR NOT NULL,
    answer VARCHAR NOT NULL,
    correct BOOLEAN,
    source VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL
);

CREATE VIEW labels AS
SELECT * FROM label_log
QUALIFY row_number() OVER (PARTITION BY checksum, item_id, answer ORDER BY entry DESC) = 1
    AND correct IS NOT NULL;

-- The answers drawn from each system. A label counts for a system only if it is in that system's sample:
-- borrowing the labels of answers that happen to be the same would favour short, common ones.
CREATE TABLE label_sample_items (
    checksum VARCHAR NOT NULL,
    system VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,  -- of all the system's answers, so that it is known under another name
    seed BIGINT NOT NULL,
    item_id VARCHAR NOT NULL,
    answer VARCHAR NOT NULL
);
