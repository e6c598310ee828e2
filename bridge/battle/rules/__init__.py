"""The rules of a ship battle, one file a rule. Numbers refer to docs/rules.md.

- `engine.py` starts a battle and applies each answer, and `turn.py` finds what comes next.
- `rule.py` is the form of an order's rule. `registry.py` gathers the `RULES` of every file.
- Orders: `initiative`, `movement`, `weapons`, `repair`, `scan`, `hail`, `treat`, `intruders`,
  `improvise`, `speech`, `systems` and `remedies`; and for the full bridge `power`,
  `countermeasures` and `allies`.
- What orders share: `crew`, `courage`, `boosts`, `rolls` and `geometry`.
- What they lead to: `damage`, `conditions`, `rocked`, `arrivals` and `endings`.
- Effects: `marks`, `terrain`, `overlaps` and `one_use`.
- What a side may know: `secrets` for the state, and `sight` for cloaks and events.
- The GM's edits: `desk` has their table, and uses `stats`, `named_rolls`, `crew_changes` and
  `advancement`.
"""
