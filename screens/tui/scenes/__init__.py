"""The page on which every kind of scene but the battle is played, which is all in `page.py`."""
