-- ==== Habits ====

-- A JSON list with {"cost", "better", "habit"} for each turn, the opener first. A daily review
-- whose list is empty is worked out again.
ALTER TABLE reviews ADD COLUMN turn_costs TEXT NOT NULL DEFAULT '[]';
