"""Playing puzzles: their list, the host of one attempt, and its answer."""
