"""The forms that set up a battle, an episode or a tour, and the settings."""
