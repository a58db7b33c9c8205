-- ==== Games side by side ====

-- Whether the row's words stand in its message, for anyone in that channel to read. Words from
-- before this was noted were given on the promise that only their player would see them.
ALTER TABLE results ADD COLUMN words_posted INTEGER NOT NULL DEFAULT 0;

-- The words that a player has chosen to show a server.
CREATE TABLE shown_words (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    player INTEGER NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (server, puzzle, player)
) STRICT, WITHOUT ROWID;
