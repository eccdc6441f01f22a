-- Suspicions about a key. Each check of the key replaces both tables.
-- `proposed_evidence` holds turn ids joined by "; ".

-- What each detector found. A score is at most 1; a negative one speaks for the gold.
CREATE TABLE signals (
    item_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- of the item in its corpus
    score DOUBLE NOT NULL,
    kind VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    quote VARCHAR NOT NULL,
    proposed_gold VARCHAR NOT NULL,
    proposed_evidence VARCHAR NOT NULL
);

-- One row for each item with a signal against it. Rank 1 is the most suspect.
CREATE TABLE flags (
    rank INTEGER NOT NULL,
    item_id VARCHAR NOT NULL,
    score DOUBLE NOT NULL,
    kind VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    quote VARCHAR NOT NULL,
    proposed_gold VARCHAR NOT NULL,
    proposed_evidence VARCHAR NOT NULL
);
