-- ==== Help during a challenge ====

ALTER TABLE challenge_players ADD COLUMN guessed_at REAL;  -- NULL until their first guess
ALTER TABLE challenge_players ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;
