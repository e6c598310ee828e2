"""Looking back at a game: the debrief, the replay and the service record."""
