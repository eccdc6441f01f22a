-- Every model call ever made from this folder. Nothing empties it.

CREATE TABLE calls (
    call_key VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    request JSON NOT NULL,
    status VARCHAR NOT NULL,
    reply VARCHAR,
    error VARCHAR,
    input_tokens INTEGER,
    output_tokens INTEGER,
    called_at TIMESTAMP NOT NULL
);

-- The latest attempt at each call.
CREATE VIEW replies AS
SELECT * FROM calls
QUALIFY row_number() OVER (PARTITION BY call_key ORDER BY called_at DESC) = 1;
