"""What can be added to a game's page: the GM's desk and the tutorial's coach."""
