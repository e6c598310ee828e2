"""A ship battle as data, and its rules.

- `specs.py` has ship classes, crews and house rules, `scenario.py` how a battle is set up, and
  `state.py` a battle at one moment.
- `effects.py` has the effects that Conditions, marks, terrain and systems are made of.
- `triggers.py` has triggers, and the actions that they do.
- `orders.py` has what officers can do, `edits.py` what the GM can, and `events.py` what happened.
  `edit_events.py` has the events of edits, and `trigger_events.py` those of triggers, tasks and
  sides.
- `rules/` applies orders and edits to the state.
"""
