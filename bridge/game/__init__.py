"""A game: its history, the course from scene to scene, and who may see what."""
