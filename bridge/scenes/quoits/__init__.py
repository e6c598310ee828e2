"""Quoits on the rec deck."""
