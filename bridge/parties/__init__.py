"""Parties between games: which games are whose, and bringing a party's file up to date.

No game changes a party's file by itself. The file's format is in `bridge.content`, and the GM's
commands are in `bridge.host`.

- `game_matcher.py` finds the saved games that belong to a file and are not yet recorded in it.
- `merge.py` applies one game's changes to the party as the file has it now.
- `changes.py` puts the differences between two versions of a party into words.
- `lasting.py` asks which Conditions and marks will last.
- `players.py` seats the players whom a file names.
- `recorder.py` asks the user's questions and writes the file.
"""
