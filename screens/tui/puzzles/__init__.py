"""The list of puzzles, the page that one is played on, and its answer."""
