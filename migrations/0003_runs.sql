-- One cache holds every strategy's games. `basis` is a digest of the word lists and, for
-- `forecast`, of the past answers that it knew.
ALTER TABLE runs RENAME COLUMN lists TO basis;
INSERT OR IGNORE INTO runs (basis, hard, word, strategy, revision, guesses, words)
SELECT basis, hard, word, 'forecast', 1, guesses, words FROM forecast_runs;
DROP TABLE forecast_runs;
