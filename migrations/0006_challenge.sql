-- ==== Challenges ====

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,  -- the public one; NULL until its id is known, and once it is deleted
    word TEXT NOT NULL,
    own_word INTEGER NOT NULL,  -- whether the starter gave the word
    hard INTEGER NOT NULL,
    rematch_of INTEGER UNIQUE,
    ends_at REAL NOT NULL,  -- unless the starter ends it sooner
    ended INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 0,  -- goes up with each change that the message should show
    shown_version INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX open_challenges ON challenges (server) WHERE NOT ended;
CREATE INDEX outdated_challenges ON challenges (id) WHERE version > shown_version;

-- The starter has a row too, so that erasing them leaves the others' games.
CREATE TABLE challenge_players (
    challenge INTEGER NOT NULL,
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_starter INTEGER NOT NULL DEFAULT 0,
    words TEXT,     -- NULL until they press Play
    score INTEGER,  -- NULL until they finish; 7 for a loss
    place INTEGER,  -- in the order of finishing
    cost REAL,      -- NULL until the game has been reviewed
    PRIMARY KEY (challenge, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenge_players_by_player ON challenge_players (player, server);
CREATE INDEX challenge_games_to_review ON challenge_players (challenge)
    WHERE score NOT NULL AND cost IS NULL;

CREATE TRIGGER challenge_player_erased AFTER DELETE ON challenge_players BEGIN
    UPDATE challenges SET version = version + 1 WHERE id = old.challenge;
END;
