"""Studies of games, and documents made from them.

- `sim.py` plays many battles and counts their results, and `tours.py` whole tours. `batches.py`
  spreads either over processes.
- `rating.py` estimates how hard an encounter is by playing it out.
- `debrief.py` tells a battle's luck from its orders, `contributions.py` counts what each officer
  did, and `debrief_words.py` puts both into words.
- `export/` writes a game to a file, and `sheets/` makes handouts to print.
- `puzzles/` has the solver and the bundled puzzles.
"""
