"""The players' display in a terminal, which `page.py` has."""
