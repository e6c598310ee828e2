"""How far a game has come, beyond the scene that is up."""

from attrs import frozen

from bridge.scenes.episode import Episode
from bridge.scenes.party import Party
from bridge.tour.specs import Tour
from bridge.tour.voyage import Voyage


@frozen
class Progress:
    """A game's place in its episode or tour, at every step. `party` is as the scene found it."""

    party: Party
    # None for a tour, and for a lone battle that has a party or a GM's own scene beside it.
    episode: Episode | None = None
    scene: str = ""
    # Counts the scenes played, and is part of each roll's identity.
    number: int = 0
    # Each finished scene's "scene.outcome".
    past: tuple[str, ...] = ()
    # While a GM's own scene is up: the step whose scene it returns to.
    back_to: int | None = None
    asides: int = 0
    # The party came from a file, or from an earlier game.
    lasting: bool = False
    tour: Tour | None = None
    voyage: Voyage | None = None
