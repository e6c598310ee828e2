"""The computer's players. They are given a view of the battle, never its secrets or its seed."""
