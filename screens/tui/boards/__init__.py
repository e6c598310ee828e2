"""Painters that draw a scene's view: the map, the ship cards, and the other scenes' boards."""
