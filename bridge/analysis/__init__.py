"""Studies of games: the simulator, ratings, the debrief and exports."""
