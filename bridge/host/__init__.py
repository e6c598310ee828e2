"""The host, through which every front end plays a game."""
