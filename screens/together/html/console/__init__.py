"""A phone's pages: joining a game, and the console of a player who has a seat."""
