"""What is one player's own, in a battle or in any other scene.

- `likely_orders.py` picks the few orders that they most likely want.
- `officers.py` has their officer's card, and what each station is for.
"""
