"""The AI levels by name, the officers of unplayed stations, and whole battles played by them."""
