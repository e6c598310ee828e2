"""Playing puzzles. `bridge.analysis.puzzles` has the puzzles themselves, and their solver.

- `listing.py` lists them, with what the player has solved.
- `attempt.py` has the host of one attempt.
- `words.py` has the briefing, the hints and the solution, and `notes.py` each puzzle's own words.
"""
