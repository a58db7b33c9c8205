"""What every feature stands on: values, time, the database, workers and limits."""
