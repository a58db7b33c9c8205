-- ==== Titles ====

-- A champion is not told how likely the lead was by chance.
ALTER TABLE titles DROP COLUMN chance;
