"""Puzzles: positions with a goal for the turn, and the exact odds of each line of orders."""
