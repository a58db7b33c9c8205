-- ==== Training ====

-- A position from a player's own games that they have been drilled on, and when it comes back.
CREATE TABLE retries (
    player INTEGER NOT NULL,
    position TEXT NOT NULL,  -- its rows, such as "crane BYBBG", and a * for hard mode
    passes INTEGER NOT NULL,
    due_at REAL NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (player, position)
) STRICT, WITHOUT ROWID;
