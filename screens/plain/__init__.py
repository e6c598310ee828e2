"""Plain mode: the whole game as lines of text."""
