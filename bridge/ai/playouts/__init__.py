"""Trial fights, which check the win chance where its fit is unsure.

- `trials.py` makes a position fit to be played on with nobody watching, and counts the work.
- `adjustment.py` plays trial fights, and learns from them how far out the win chance is here.
"""
