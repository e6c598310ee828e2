"""What every other package is built on. It knows nothing of ships or scenes.

- `dice.py` has pools and throws, `odds.py` their exact odds, and `seeded.py` their randomness.
- `prompts.py` has what a scene waits for, and `records.py` the answers and events that are saved.
- `terms.py` has the rulebook's words as types, and `seating.py` who controls each ship.
- `errors.py` has the errors that users are shown, and `limits.py` the checks on their input.
- `home.py` finds the user's folder, and `files.py` writes files safely.
- `cancellation.py` lets long work be stopped. `days.py` and `version.py` give the date and release.
"""
