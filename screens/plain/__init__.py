"""Plain mode: the whole game as lines of text.

- `session.py` has the loop that prints a decision and reads a line. `shared.py` and `puzzle.py`
  adapt it to a shared game and a puzzle.
- `typed_commands.py` carries out the words that may be typed in place of a number.
- `battle.py` and `scenes.py` make the numbered menus, and `questions.py` asks what an order still
  needs.
- `party.py` manages a party between games.
- `lines.py` and `interruptible_stdin.py` read and print.
"""
