"""The win chance: what a position is worth."""
