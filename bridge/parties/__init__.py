"""Parties between games: which games are whose, and bringing a party's file up to date.

No game changes a party's file by itself. `matching` finds the saved games that belong to a file
and that it has not had yet. `merge` applies one game's changes to the party as the file has it
now, and `changes` puts the result into words. `recording` asks the questions and writes the file.
The file's format is in `bridge.content`, and the GM's commands in `bridge.host.party_manager`.
"""
