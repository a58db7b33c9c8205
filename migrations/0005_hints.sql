-- Set if a game's player has said that it is an old puzzle.
ALTER TABLE games ADD COLUMN puzzle INTEGER;

-- Rows that were refused, as they were typed, for the Correct button.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    game INTEGER,  -- null if the rows were to start a game, in this mode and of this puzzle
    hard INTEGER NOT NULL,
    puzzle INTEGER
) STRICT;
CREATE INDEX drafts_by_player ON drafts (player);
