"""One SQLite file a game. docs/saves.md describes the format."""
