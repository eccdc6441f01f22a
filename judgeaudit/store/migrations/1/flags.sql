-- Suspicions about the latest audit's key. Each check of the key replaces them.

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
