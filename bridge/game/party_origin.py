"""What a game remembers of the party file that it began from."""

from attrs import frozen

from bridge.scenes.party import Party


@frozen
class PlayedGame:
    """One game in a party's life, with the party before and after it."""

    game_id: str
    title: str
    # The step at which it was left.
    step: int
    start: Party
    end: Party
    # The names of the officers whom the GM took off the crew.
    removed: tuple[str, ...] = ()
    # What the players know of it, for their recap: each line with its weight.
    story: tuple[tuple[int, str], ...] = ()


@frozen
class PartyOrigin:
    """The party file that a game began from, and the values that the party began with."""

    party_id: str
    path: str
    # Other files that had the same id already. They are never taken for this one renamed.
    copies: tuple[str, ...]
    start: Party
    # Those that the GM went straight on from. They are recorded with this game, if not already.
    earlier_fights: tuple[PlayedGame, ...] = ()
    # It fights an earlier game again, from the same start.
    rematch: bool = False
