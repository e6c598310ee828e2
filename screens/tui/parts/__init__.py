"""What can be added to a game's page, such as the GM's desk or the tutorial's coach."""
