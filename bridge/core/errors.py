"""Errors whose message is written for the person who caused them."""


class GameError(Exception):
    """The base of errors that bad input causes. Commands print it and exit with status 2."""


class Refused(GameError):
    """The error for an answer that the rules do not allow. The game is unchanged."""


class ContentError(GameError):
    """The error for a content file that cannot be read, with everything that is wrong with it."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class SaveError(GameError):
    """The error for a save that cannot be opened or written."""
