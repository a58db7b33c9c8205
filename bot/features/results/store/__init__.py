"""The SQL of results, of the names that they stand under, and of where they came from."""
