-- What each person has had checked against a live puzzle's word. It holds hashes in place of ids
-- and words, since it has to outlast a request to be forgotten.
CREATE TABLE tries (
    puzzle INTEGER NOT NULL,
    asker TEXT NOT NULL,    -- a hash of the person, the puzzle and the kind of try
    attempt TEXT NOT NULL,  -- a hash of those and of what was tried
    at REAL NOT NULL,
    PRIMARY KEY (puzzle, asker, attempt)
) STRICT, WITHOUT ROWID;
