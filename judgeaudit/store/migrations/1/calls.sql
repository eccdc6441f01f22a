-- Every attempt at a model call ever made from this folder. Nothing empties these tables.

CREATE TABLE calls (
    call_key VARCHAR NOT NULL,  -- a hash of the model, its endpoint, the request and the repeat
    model VARCHAR NOT NULL,
    request JSON NOT NULL,  -- as sent
    adapted VARCHAR,  -- how it differs from what was asked for, after the endpoint refused a parameter
    status VARCHAR NOT NULL,  -- `ok`, or the cause that leaves the answer unscored
    reply VARCHAR,
    error VARCHAR,
    input_tokens INTEGER,
    output_tokens INTEGER,
    called_at TIMESTAMP NOT NULL  -- UTC
);

-- One row for each call: its latest finished attempt, or failing that its latest attempt.
CREATE VIEW replies AS
SELECT * FROM calls
QUALIFY row_number() OVER (PARTITION BY call_key ORDER BY status = 'ok' DESC, called_at DESC, rowid DESC) = 1;

-- Replies that a parser could not read. The next run with that parser asks again.
CREATE TABLE unreadable (
    call_key VARCHAR NOT NULL,
    parser VARCHAR NOT NULL
);

-- Calls written to batch files, whose output carries nothing but the key.
CREATE TABLE exported (
    call_key VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    request JSON NOT NULL
);
