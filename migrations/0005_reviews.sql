-- ==== Reviews ====

-- Whether a review's costs allow for past answers. Those that do not are worked out again.
ALTER TABLE reviews ADD COLUMN by_forecast INTEGER NOT NULL DEFAULT 0;

CREATE INDEX results_to_review ON results (player, puzzle) WHERE words <> '' OR pasted_words <> '';
