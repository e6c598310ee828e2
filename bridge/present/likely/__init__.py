"""What a player most likely wants, in a battle or in any other scene."""
