"""Saved games, each in one SQLite file. docs/saves.md describes the format."""
