"""Puzzles: positions with a goal for the turn, and the exact odds of each line of orders.

- `goals.py` says what a puzzle asks for, and `bundle.py` reads the bundled ones.
- `replies.py` has the rule by which an enemy replies.
- `solver.py` finds a goal's exact chance. It saves work by merging positions (`reduction.py`) and
  rolls (`outcomes.py`), and by skipping useless orders (`options.py`).
- `lines.py` rates whole lines of orders, and `ideas.py` finds what the best one teaches.
"""
