"""The scenes other than the battle as plain data: their views, and their offers with the odds."""
