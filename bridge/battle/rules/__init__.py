"""The rules of a ship battle, one file a rule. Numbers refer to docs/rules.md."""
