"""Quoits on the rec deck. `rules.py` has the whole game, its odds and its AI."""
