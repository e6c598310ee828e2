"""Puzzles on screen. `menu.py` lists them, `page.py` plays one and `answer.py` shows its
solution.
"""
