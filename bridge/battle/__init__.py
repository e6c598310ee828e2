"""A ship battle as data: its state, specs, orders, events and edits. The rules are in rules/."""
