"""Messages to results: pasted shares, the Wordle app's recaps, and games that are typed."""
