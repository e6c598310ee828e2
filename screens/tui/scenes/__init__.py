"""Scenes other than the battle, on screen and as lines of text."""
