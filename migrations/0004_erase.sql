-- ==== Erasure ====

-- Those whom an admin has erased from a server, so that no import brings them back.
CREATE TABLE erasures (
    server INTEGER NOT NULL,
    hash TEXT NOT NULL,            -- of the server's id with a person's id, or with a name of theirs
    last_message INTEGER NOT NULL, -- the Discord id of the admin's request
    last_puzzle INTEGER NOT NULL,  -- the newest that had begun
    PRIMARY KEY (server, hash)
) STRICT, WITHOUT ROWID;

-- The rows of `removals` and `struck` about someone who is forgotten, until they are needed again.
CREATE TABLE hashed_removals (
    hash TEXT NOT NULL,        -- of a person's id, or of the server's id with a plain name
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    message INTEGER NOT NULL,  -- 0 for a row of `removals`, which alone has the last two columns
    at REAL,
    awaits_recap INTEGER,
    PRIMARY KEY (hash, server, puzzle, message)
) STRICT, WITHOUT ROWID;

-- Copies beside the database may hold people who were forgotten under an earlier format.
INSERT OR IGNORE INTO notes SELECT 'scrub', 'upgraded' WHERE EXISTS (SELECT 1 FROM opt_outs);
