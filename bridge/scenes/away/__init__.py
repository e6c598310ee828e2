"""The away mission: a short fight on the ground, in which only the players roll."""
