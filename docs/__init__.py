"""The manual, shipped with the game because its help screen shows the same text."""
