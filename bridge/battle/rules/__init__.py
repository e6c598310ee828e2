"""The rules of a ship battle, one file a rule. Numbers refer to docs/rules.md.

- `engine.py` starts a battle and applies each answer, and `turn.py` finds what comes next.
- `rule.py` is the form of an order's rule. `registry.py` gathers the `RULES` of every file.
- Orders: `initiative`, `movement`, `weapons`, `repair`, `scan`, `hail`, `treat`, `intruders`,
  `improvise`, `speech`, `systems` and `remedies`; and for the full bridge `power`,
  `countermeasures` and `allies`; and `tasks`, `blind_fire` and `choices`.
- What orders share: `crew`, `courage`, `boosts`, `rolls` and `geometry`.
- What they lead to: `damage`, `conditions`, `rocked`, `arrivals`, `sides` and `endings`.
- Effects: `marks`, `terrain`, `overlaps` and `one_use`.
- Triggers: `moments` has what they wait for, `armed` finds those that a moment meets, `reactions`
  fires them, and `delays` keeps what lands later. `actions` is the table of what they do, in the
  form of `action_kind`, with the code in `ship_actions` and `story_actions`. `references` mends
  the names of ships in them, and `trigger_odds` works out what they add to the odds.
- What a side may know: `secrets` and `trigger_secrets` for the state, and `sight` for cloaks and
  events.
- The GM's edits: `desk` has their table, with those of `shared_edits` and `trigger_edits`, and uses
  `stats`, `named_rolls`, `crew_changes` and `advancement`.
"""
