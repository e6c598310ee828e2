"""The GM's commands. Each asks its questions and returns an outcome, which the host then commits.

- `command.py` has the types, and `commands.py` the list of all commands and the general ones.
- `ships.py`, `officers.py`, `effects.py`, `triggers.py` and `scenes.py` have the commands on those,
  and `missions.py` those on objects, tasks, objectives, alliances and house rules.
- `actions.py` asks for any action in the table that triggers use.
- `sheet_edits.py` has the questions that change a sheet, and `roll_parser.py` reads a typed roll.
- `party_commands.py` has those on what a party remembers, and `awards.py` the award of Courage.
- `house_rules.py` and `dock_days.py` have questions that the party's page asks too.
- `exports.py` writes files, and `next_fight.py` takes survivors into another game.
"""
