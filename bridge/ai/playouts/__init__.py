"""Trial fights, which check the win chance where its fit is unsure.

- `trials.py` plays a position on with nobody watching, and counts the work.
- `adjustment.py` plays trial fights, and learns from them how far out the win chance is here.
"""
